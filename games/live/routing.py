from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from games.live.consumers import LobbySocket, MatchSocket
from games.live.proxies import as_the_visitor_sent_it

Application = Callable[[Any, Any, Any], Awaitable[None]]


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


def build_application(pages: Application) -> Application:
    sockets: list[Any] = [
        path("ws/m/<str:code>/", MatchSocket.as_asgi()),  # type: ignore[arg-type]
        path("ws/open/", LobbySocket.as_asgi()),  # type: ignore[arg-type]
        re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
    ]
    router: Application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(sockets)})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await router(as_the_visitor_sent_it(scope), receive, send)

    return application
