"""A person without a browser: cookies and forms over HTTP, and the match page's socket."""

import asyncio
import json
import re
from collections.abc import Sequence
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from harness.processes import LOOPBACK
from tictactoe_site.assets import edition

CELL = re.compile(r'value="(\d+),(\d+)" class="(free|X|O)')
TOKENS = {"turn": "turnToken", "game": "game", "offer": "offerToken"}
"""The form's hidden fields, and where in the state their values are."""


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Visitor:
    def __init__(self, port: int, **headers: str) -> None:
        self.port = port
        self.headers = headers
        self.edition = edition()
        self.cookies: dict[str, str] = {}

    @property
    def session_key(self) -> str:
        return self._cookie("sessionid")

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def request(self, path: str, fields: dict[str, Any] | None = None, **headers: str) -> Response:
        """Send a GET, or with fields a POST. Redirects are not followed."""
        body = None
        if fields is not None:
            if not self._cookie("csrftoken"):
                self.request("/accounts/login/")
            body = urlencode(fields | {"csrfmiddlewaretoken": self._cookie("csrftoken")})
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        connection = HTTPConnection(LOOPBACK, self.port, timeout=30)
        try:
            connection.request("POST" if body else "GET", path, body, self._headers() | headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", ()):
                self.cookies.update({name: morsel.value for name, morsel in SimpleCookie(header).items()})
            return Response(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def start_match(self, **fields: object) -> str:
        """Return the match's path."""
        response = self.request("/", fields)
        if response.status != 302:
            raise RuntimeError(f"No match was started: {response.status}")
        return str(response.headers["Location"])

    def join(self, path: str, name: str = "") -> None:
        self.request(f"{path}join/", {"name": name})

    def topics_of(self, path: str) -> list[str]:
        """Load a page, and return the topics that it follows. A match's page also names the site's edition."""
        page = self.request(path).text
        if named := re.search(r"\?edition=(\w+)", page):
            self.edition = named[1]
        return sorted(set(re.findall(r'data-topic="(.*?)"', page)))

    async def open_socket(self, path: str, origin: str | None = None, topics: Sequence[str] = ()) -> ClientConnection:
        query = urlencode({"edition": self.edition, "topic": topics}, doseq=True)
        return await connect(
            f"ws://{LOOPBACK}:{self.port}/ws{path}?{query}",
            origin=Origin(origin or f"http://{LOOPBACK}:{self.port}"),
            additional_headers=self._headers(),
            proxy=None,
            compression=None,
            ping_interval=None,
            max_queue=None,  # As a browser does, it goes on answering pings while nobody looks.
            open_timeout=20,
        )

    async def open_page(self, path: str, topics: Sequence[str] = ()) -> "LivePage":
        page = LivePage(await self.open_socket(path, topics=topics))
        await page.receive()
        return page

    def _cookie(self, purpose: str) -> str:
        """Return a cookie's value. Each site puts a prefix of its own before the name."""
        return next((value for name, value in reversed(self.cookies.items()) if name.endswith(purpose)), "")

    def _headers(self) -> dict[str, str]:
        return self.headers | {"Cookie": self.cookie_header}


class LivePage:
    """What a browser would be showing, kept from the HTML that its socket brings."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}
        self.cells: dict[tuple[int, int], str] = {}
        self.bytes_received = 0
        self._requests = 0
        self._seen: object = None

    @property
    def marks(self) -> dict[tuple[int, int], str]:
        return {cell: held for cell, held in self.cells.items() if held != "free"}

    def free_cells(self) -> list[tuple[int, int]]:
        return [cell for cell, held in self.cells.items() if held == "free"]

    async def receive(self) -> dict[str, Any]:
        raw = await self.socket.recv(decode=False)
        self.bytes_received += len(raw)
        message: dict[str, Any] = json.loads(raw)
        if "state" in message:
            self.state = message["state"]
            self.cells.update({(int(row), int(column)): held for row, column, held in CELL.findall(message["html"])})
            if self.state.get("isUnseen") and self._seen != (seen := (self.state["game"], self.state["mover"] == "")):
                self._seen = seen
                await self.socket.send(json.dumps({"action": "seen", "game": self.state["game"]}))
        return message

    async def send(self, **fields: object) -> int:
        """Press a button, and return the request's id."""
        self._requests += 1
        tokens = {field: str(self.state[name]) for field, name in TOKENS.items()}
        await self.socket.send(json.dumps(tokens | fields | {"id": self._requests}))
        return self._requests

    async def press(self, **fields: object) -> str | None:
        """Press a button, and return the refusal's code, if any."""
        request = await self.send(**fields)
        async with asyncio.timeout(20):
            while (message := await self.receive()).get("reply") != request:
                pass
        return str(message["error"]["code"]) if "error" in message else None

    async def wait_for(self, **state: object) -> None:
        async with asyncio.timeout(20):
            while any(self.state[name] != value for name, value in state.items()):
                await self.receive()

    async def ask(self) -> None:
        await self.socket.send(json.dumps({"version": self.state.get("version")}))
