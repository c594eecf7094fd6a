"""The ASGI application. It is the whole site under any server; `tictactoe serve` only adds its caps."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.http import HttpRequest
from django.urls import path, re_path

from games import features
from games.http.asgi import Application
from games.http.lanes import after_pages, in_lanes, page_lane, site_lanes
from games.http.proxies import as_the_visitor_sent_it
from games.http.static import with_static_files
from games.live.match_socket import MatchSocket
from games.live.page_socket import PageSocket
from games.live.worker import Worker
from games.presenting.outdated import RELOAD_HOME
from games.server.pages import Pages
from games.tasks.jobs import jobs_for

LONG_POLL_PATH = "/api/v1/state"


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


class OutdatedHomeSocket(PageSocket):
    """Reloads a home page of version 1.3.0 or earlier, which had a socket of its own for the open games."""

    async def enter(self, request: HttpRequest) -> None:
        await self.accept()
        await self.tell({"html": RELOAD_HOME})


def route_to(worker: Worker) -> Application:
    """Return the ASGI application that takes each connection to its page or socket, on this worker."""
    sockets: list[Any] = [
        path("ws/m/<str:code>/", MatchSocket.as_asgi(worker=worker)),  # type: ignore[arg-type]
        path("ws/live/", PageSocket.as_asgi(worker=worker)),  # type: ignore[arg-type]
        path("ws/open/", OutdatedHomeSocket.as_asgi(worker=worker)),  # type: ignore[arg-type]
        re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
    ]
    lane = page_lane()
    pages = worker.long_polls.around(in_lanes(Pages(), site_lanes(lane)), LONG_POLL_PATH)
    by_protocol = {"http": with_static_files(pages), "websocket": after_pages(URLRouter(sockets), lane)}
    router: Application = ProtocolTypeRouter(by_protocol)
    return router


class Site:
    """The whole site as one ASGI application: a worker, with every job running."""

    def __init__(self) -> None:
        self._worker = Worker(settings.WORKER_TIMINGS, get_channel_layer())
        self._router = route_to(self._worker)
        self._has_started = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.start()  # Daphne has no lifespan protocol, so under its own command the first connection does this.
        await self._router(as_the_visitor_sent_it(scope), receive, send)

    def start(self) -> None:
        """Start the jobs, unless they are running."""
        if self._has_started:
            return
        self._has_started = True
        worker = self._worker
        of_features = [job for feature in features.installed for job in feature.jobs(worker)]
        worker.start([*worker.jobs(), *jobs_for(worker), *of_features])
