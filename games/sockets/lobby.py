"""The list of open games, kept live on home pages."""

from django.conf import settings

from games.database.threads import for_reads
from games.models import Match
from games.presenting.translation import speaking
from games.services.actor import Actor
from games.services.strangers import is_hosted_by
from games.sockets.base import Socket, encode
from games.web.lobby import open_invitations, render_open_games

REFRESH_SECONDS = 1


class Lobby:
    """Reads the list once for the whole worker. Hosts also vanish from it in silence, so no message would do."""

    def __init__(self) -> None:
        self._visitors: dict[Socket, Actor] = {}
        self._invitations: list[Match] = []
        self._for_strangers: dict[str, str] = {}
        """By language."""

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
        latest = self._message_for(Actor(), settings.LANGUAGE_CODE)
        if has_changed := latest != self._for_strangers.get(settings.LANGUAGE_CODE):
            self._for_strangers = {settings.LANGUAGE_CODE: latest}
        return has_changed

    async def _show(self, socket: Socket, actor: Actor) -> None:
        if any(is_hosted_by(match, actor) for match in self._invitations):
            await socket.tell(self._message_for(actor, socket.language))
            return
        if socket.language not in self._for_strangers:
            self._for_strangers[socket.language] = self._message_for(Actor(), socket.language)
        await socket.tell(self._for_strangers[socket.language])

    def _message_for(self, actor: Actor, language: str) -> str:
        with speaking(language):
            return encode({"html": render_open_games(self._invitations, actor)})


lobby = Lobby()
