from typing import Any

from django.conf import settings
from django.http import HttpRequest

from games.live.database import OUTAGE, for_chores
from games.live.handshake import Credentials, admit
from games.live.hub import hub
from games.live.lobby import lobby
from games.live.room import Room
from games.live.sockets import RECONNECT, Socket
from games.models import Game
from games.services.actor import Actor
from games.services.guards import require
from games.services.refusals import Reason, Refusal
from games.web import errors
from games.web.fields import read_action
from games.web.presenting import View

HEARTBEAT_ANSWER = "{}"


class MatchSocket(Socket):
    """One open match page. It takes the page's form fields, and answers with the HTML that changed."""

    room: Room | None = None
    shown: View | None = None
    actor: Actor
    credentials: Credentials

    async def enter(self, request: HttpRequest) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self.actor, self.credentials, snapshot = await for_chores(admit, request, code)
        if snapshot is None:
            await self.close()
            return
        if not self.actor.marks_in(snapshot):
            require(hub.watchers_of(snapshot.match.id) < settings.WATCHERS_PER_MATCH, Reason.TOO_MANY_WATCHERS)
        await self.accept()
        self.room = hub.enter(self, snapshot)
        await hub.welcome(self, self.room)

    def leave(self) -> None:
        if self.room:
            hub.leave(self, self.room)

    async def handle(self, message: dict[str, Any]) -> None:
        assert self.room is not None
        if message.keys() != {"version"}:
            await self._act(self.room, message)
        elif self.shown and message["version"] == self.shown.version:
            await self.tell(HEARTBEAT_ANSWER)
        else:
            self.shown = None
            await self.room.show(self)

    async def reconnect(self) -> None:
        await self.close(RECONNECT)

    async def _act(self, room: Room, message: dict[str, Any]) -> None:
        reply: dict[str, Any] = {"reply": message["id"] if isinstance(message.get("id"), int) else None}
        try:
            action = read_action(message)
            # The service would refuse it too, but a crowd must not be able to queue up ahead of moves.
            require(self in room.players, Reason.WATCHING)
            await room.act(self, action)
        except Refusal as refusal:
            reply["error"] = errors.report(refusal.reason)
        except Game.DoesNotExist:
            reply["error"] = errors.report(Reason.MATCH_OVER)  # Upkeep has cleared an old invitation.
        except OUTAGE:
            reply["error"] = errors.report(Reason.UNAVAILABLE)
        await room.show(self, reply)


class LobbySocket(Socket):
    """One open home page."""

    async def enter(self, request: HttpRequest) -> None:
        await self.accept()
        await lobby.enter(self)

    def leave(self) -> None:
        lobby.leave(self)

    async def handle(self, message: dict[str, Any]) -> None:
        await self.tell(HEARTBEAT_ANSWER)
