"""The list of open games, kept live on home pages."""

from games.models import Match
from games.services.actor import Actor
from games.services.strangers import is_hosted_by
from games.sockets.base import Socket, encode
from games.tasks.threads import for_reads
from games.web.lobby import open_invitations, render_open_games

REFRESH_SECONDS = 1


class Lobby:
    """Reads the list once for the whole worker. Hosts also vanish from it in silence, so no message would do."""

    def __init__(self) -> None:
        self._visitors: dict[Socket, Actor] = {}
        self._invitations: list[Match] = []
        self._for_strangers = ""

    async def enter(self, socket: Socket, actor: Actor) -> None:
        if not self._visitors:
            await self._read()
        self._visitors[socket] = actor
        await self._show(socket, actor)

    def leave(self, socket: Socket) -> None:
        self._visitors.pop(socket, None)

    async def refresh(self) -> None:
        if self._visitors and await self._read():
            for socket, actor in tuple(self._visitors.items()):
                await self._show(socket, actor)

    async def _read(self) -> bool:
        """Return whether the list has changed."""
        self._invitations = await for_reads(open_invitations)
        before, self._for_strangers = self._for_strangers, self._message_for(Actor())
        return self._for_strangers != before

    async def _show(self, socket: Socket, actor: Actor) -> None:
        is_host = any(is_hosted_by(match, actor) for match in self._invitations)
        await socket.tell(self._message_for(actor) if is_host else self._for_strangers)

    def _message_for(self, actor: Actor) -> str:
        return encode({"html": render_open_games(self._invitations, actor)})


lobby = Lobby()
