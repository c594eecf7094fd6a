"""The list of open games, kept live on home pages."""

from games.sockets.base import Socket, encode
from games.tasks.threads import for_reads
from games.web.home import render_open_games

REFRESH_SECONDS = 1


class Lobby:
    """Reads the list once for the whole worker. Hosts also vanish from it in silence, so no message would do."""

    def __init__(self) -> None:
        self._shown: dict[Socket, str | None] = {}
        self._message = encode({})

    async def enter(self, socket: Socket) -> None:
        is_first = not self._shown
        self._shown[socket] = None
        await (self.refresh() if is_first else self._show(socket))

    def leave(self, socket: Socket) -> None:
        self._shown.pop(socket, None)

    async def refresh(self) -> None:
        if self._shown:
            self._message = encode({"html": await for_reads(render_open_games)})
            for socket in tuple(self._shown):
                await self._show(socket)

    async def _show(self, socket: Socket) -> None:
        if self._shown.get(socket, self._message) != self._message:
            self._shown[socket] = self._message
            await socket.tell(self._message)


lobby = Lobby()
