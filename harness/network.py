"""A browser's way to the site, light enough for a crowd: six connections that are kept open, cookies and a cache."""

import asyncio
import gzip
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from harness.processes import LOOPBACK

CONNECTIONS = 6
PATIENCE_SECONDS = 60
LOST = (OSError, asyncio.IncompleteReadError)
"""What a request raises if it gets no answer."""

Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "content-encoding" in self.headers else self.body).decode()


class Network:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.statuses: Counter[int] = Counter()
        self._kept: set[str] = set()
        self._idle: list[Line] = []
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def fetch_file(self, address: str) -> None:
        """Fetch a file, unless the site allowed it to be kept."""
        if address not in self._kept:
            reply = await self.request(address)
            if reply.status != 200:
                raise OSError(f"{address} answered {reply.status}")
            if "no-store" not in reply.headers["cache-control"]:
                self._kept.add(address)

    async def request(self, address: str, form: Mapping[str, object] | None = None, accept: str = "*/*") -> Reply:
        """Send a GET, or with a form a POST. Redirects are not followed."""
        headers = {"Host": f"{LOOPBACK}:{self.port}", "Accept": accept, "Accept-Encoding": "gzip", **self._cookie()}
        body = ""
        if form is not None:
            token = next(value for name, value in self.cookies.items() if name.endswith("csrftoken"))
            body = urlencode({**form, "csrfmiddlewaretoken": token})
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(body))}
        lines = [f"{'POST' if body else 'GET'} {address} HTTP/1.1", *map(": ".join, headers.items()), "", body]
        async with self._free, asyncio.timeout(PATIENCE_SECONDS):
            reply = await self._exchange("\r\n".join(lines).encode())
        self.statuses[reply.status] += 1
        return reply

    async def open_socket(self, address: str) -> ClientConnection:
        return await connect(
            f"ws://{LOOPBACK}:{self.port}{address}",
            origin=Origin(f"http://{LOOPBACK}:{self.port}"),
            additional_headers=self._cookie(),
            proxy=None,
            compression=None,
            ping_interval=None,
            max_queue=None,
        )

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    def _cookie(self) -> dict[str, str]:
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))} if self.cookies else {}

    async def _exchange(self, request: bytes) -> Reply:
        self._idle = [line for line in self._idle if not line[0].at_eof()]
        reader, writer = line = self._idle.pop() if self._idle else await asyncio.open_connection(LOOPBACK, self.port)
        try:
            writer.write(request)
            reply = await self._read_reply(reader)
        except BaseException:
            writer.close()
            raise
        self._idle.append(line)
        return reply

    async def _read_reply(self, reader: asyncio.StreamReader) -> Reply:
        status_line, *header_lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in header_lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        if "content-length" in headers:
            body = await reader.readexactly(int(headers["content-length"]))
        else:
            body = await _read_chunks(reader)
        return Reply(int(status_line.split()[1]), headers, body)


async def _read_chunks(reader: asyncio.StreamReader) -> bytes:
    body = b""
    while size := int(await reader.readline() or b"0", 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readline()
    return body
