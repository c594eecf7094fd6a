"""The peer, driven through its own lobby API and its socket.io protocol."""

import asyncio
import json
import os
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil
from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load import MATCHES, Load
from games.rules import Cell
from harness.processes import LOOPBACK, Server

GAME = "tictactoe"
EVENT = f"42/{GAME},"


class Peer(Server):
    def __init__(self, folder: Path, store: str) -> None:
        super().__init__(folder)
        self.store = store
        self.environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}

    def command(self) -> Sequence[str]:
        return ["node", str(Path(__file__).parent / "peer" / "server.js"), str(self.port), self.store]


class PeerSocket:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self._events: asyncio.Queue[list[Any]] = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port: int) -> "PeerSocket":
        url = f"ws://{LOOPBACK}:{port}/socket.io/?EIO=4&transport=websocket"
        socket = await connect(url, proxy=None, compression=None, ping_interval=None)
        await socket.recv()
        await socket.send(f"40/{GAME},")
        await socket.recv()
        return cls(socket)

    async def emit(self, *event: object) -> None:
        await self.socket.send(EVENT + json.dumps(event))

    async def expect(self, name: str, match_id: str) -> Any:
        while (event := await self._events.get())[:2] != [name, match_id]:
            pass
        return event[2]

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for message in self.socket:
                if message == "2":
                    await self.socket.send("3")
                elif isinstance(message, str) and message.startswith(EVENT):
                    self._events.put_nowait(json.loads(message.removeprefix(EVENT)))


class PeerTable:
    """It has no series, so each game is a match. They are always made and joined off the clock."""

    def __init__(self, port: int, sockets: list[PeerSocket]) -> None:
        self.port, self.sockets = port, sockets
        self._matches: deque[tuple[str, list[str]]] = deque()

    async def prepare(self, games: int) -> None:
        await asyncio.to_thread(self._create_matches, games)

    def _create_matches(self, games: int) -> None:
        with closing(HTTPConnection(LOOPBACK, self.port)) as lobby:

            def post(path: str, **body: object) -> Any:
                lobby.request(
                    "POST", f"/games/{GAME}/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"}
                )
                return json.load(lobby.getresponse())

            for _ in range(games):
                match_id = post("create", numPlayers=2)["matchID"]
                joins = [post(f"{match_id}/join", playerID=seat, playerName=f"Player {seat}") for seat in "01"]
                self._matches.append((match_id, [join["playerCredentials"] for join in joins]))

    async def new_game(self) -> None:
        self._match_id, self._credentials = self._matches.popleft()
        for seat, socket in enumerate(self.sockets):
            await socket.emit("sync", self._match_id, str(seat), self._credentials[seat], 2)
        for socket in self.sockets:
            await socket.expect("sync", self._match_id)

    async def move(self, index: int, cell: Cell) -> float:
        seat = index % 2
        mover, opponent = self.sockets[seat], self.sockets[1 - seat]
        payload = {
            "type": "play",
            "args": [3 * cell[0] + cell[1]],
            "playerID": str(seat),
            "credentials": self._credentials[seat],
        }
        began = time.perf_counter()
        await mover.emit("update", {"type": "MAKE_MOVE", "payload": payload}, index, self._match_id, str(seat))
        state = await opponent.expect("update", self._match_id)
        delay = time.perf_counter() - began
        await mover.expect("update", self._match_id)
        if state["_stateID"] != index + 1:
            raise RuntimeError("boardgame.io did not take a move.")
        return delay


@asynccontextmanager
async def peer_load(store: str) -> AsyncIterator[Load]:
    with tempfile.TemporaryDirectory() as folder, Peer(Path(folder), store) as peer:
        tables = [PeerTable(peer.port, [await PeerSocket.open(peer.port) for _ in "XO"]) for _ in range(MATCHES)]
        yield Load(psutil.Process(peer.process.pid), tables)
        await asyncio.gather(*(each.socket.close() for table in tables for each in table.sockets))
