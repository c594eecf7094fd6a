import asyncio
import time
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from games.database.threads import for_reads
from games.http.fields import read_action
from games.presenting import RenderedMatch
from games.presenting.outdated import for_outdated_page, is_outdated
from games.refusals import Reason, Refusal, require
from games.services.actor import Actor
from games.sockets.base import PATIENCE_SECONDS, RECONNECT, Socket
from games.sockets.batching import batcher
from games.sockets.handshake import Credentials, admit, identify
from games.sockets.hub import hub
from games.sockets.lobby import lobby
from games.sockets.room import Room


class MatchSocket(Socket):
    """One open match page. It takes the page's form fields, and answers with the HTML that changed."""

    room: Room | None = None
    shown: RenderedMatch | None = None
    is_acting = False
    is_in_view = True
    actor: Actor
    credentials: Credentials
    confirmed_at: float
    _is_outdated = False

    async def enter(self, request: HttpRequest) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        async with asyncio.timeout(PATIENCE_SECONDS):
            self.actor, self.credentials, snapshot, connected = await for_reads(admit, request, code)
        self.confirmed_at, self._is_outdated = time.monotonic(), is_outdated(request.GET)
        if snapshot is None:
            await self.close()
            return
        if not self.actor.marks_in(snapshot):
            require(hub.watchers_of(snapshot.match.id) < settings.WATCHERS_PER_MATCH, Reason.TOO_MANY_WATCHERS)
        await self.accept()
        self.room = hub.enter(self, snapshot)
        await hub.welcome(self, self.room, connected)

    def leave(self) -> None:
        if self.room:
            hub.leave(self, self.room)

    async def handle(self, message: dict[str, Any]) -> None:
        """A message is an action; whether the page is hidden; or the version that it shows, when it doubts that."""
        assert self.room is not None
        if message.keys() == {"hidden"}:
            self.is_in_view = not message["hidden"]
            await self.send_heartbeat()
        elif message.keys() != {"version"}:
            await self._act(self.room, message)
        elif self.shown and message["version"] == self.shown.version:
            await self.send_heartbeat()
        else:
            self.shown = None
            await self.room.show(self)

    async def tell(self, message: dict[str, Any] | str) -> None:
        await super().tell(for_outdated_page(message) if self._is_outdated and isinstance(message, dict) else message)

    async def send_heartbeat(self) -> None:
        """It names the version last sent, so that a page which missed that can ask."""
        await super().tell(f'{{"version":{self.shown.version if self.shown else 0}}}')

    async def reconnect(self) -> None:
        await self.close(RECONNECT)

    async def _act(self, room: Room, message: dict[str, Any]) -> None:
        reply: dict[str, Any] = {"reply": message["id"] if isinstance(message.get("id"), int) else None}
        self.is_acting = True
        try:
            action = read_action(message)
            # The service would refuse it too, but a crowd must not be able to queue up ahead of moves.
            self.actor.require_marks_in(room.snapshot)
            await batcher.commit(room, self, action)
        except Refusal as refusal:
            reply["error"] = self.report(refusal.reason)
        await room.show_everyone()
        self.is_acting = False
        await room.show(self, reply)


class LobbySocket(Socket):
    """One open home page."""

    async def enter(self, request: HttpRequest) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            actor = await for_reads(identify, request)
        await self.accept()
        await lobby.enter(self, actor)

    def leave(self) -> None:
        lobby.leave(self)
