"""The ASGI application. It is the whole site under any server; `tictactoe serve` only adds its caps."""

import asyncio
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path

from games.api.waiting import with_long_polling
from games.http import errors
from games.http.lanes import Application, in_lanes
from games.http.proxies import as_the_visitor_sent_it
from games.server import background
from games.sockets.base import Socket
from games.sockets.consumers import LobbySocket, MatchSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


class Pages(ASGIHandler):
    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        async def receive_without_disconnect() -> Any:
            message = await receive()
            # Django would drop a form half done, with its guest made and their session not yet saved.
            return await asyncio.Future() if message["type"] == "http.disconnect" else message

        await super().handle(scope, receive_without_disconnect if scope["method"] == "POST" else receive, send)

    def create_request(self, scope: Any, body_file: Any) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):
            return None, errors.malformed()  # A charset that cannot be decoded, met before any middleware.


def build_application() -> Application:
    sockets: list[Any] = [
        path("ws/m/<str:code>/", MatchSocket.as_asgi()),  # type: ignore[arg-type]
        path("ws/open/", LobbySocket.as_asgi()),  # type: ignore[arg-type]
        path("ws/live/", Socket.as_asgi()),  # type: ignore[arg-type]
        re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
    ]
    router: Application = ProtocolTypeRouter(
        {"http": with_long_polling(in_lanes(Pages())), "websocket": URLRouter(sockets)}
    )

    async def application(scope: Any, receive: Any, send: Any) -> None:
        background.start()
        await router(as_the_visitor_sent_it(scope), receive, send)

    return application
