"""The network between a browser and the site. It keeps a record, and can lose what passes or cut idle lines."""

import re
import select
import socket
import socketserver
import threading
from contextlib import suppress

from harness.processes import LOOPBACK

REQUEST_LINE = re.compile(rb"(GET|POST) (\S+) HTTP/1\.1\r\n")


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 100

    def __init__(self, site_port: int, idle_seconds: float | None = None) -> None:
        super().__init__((LOOPBACK, 0), Line)
        self.site_port = site_port
        self.idle_seconds = idle_seconds
        self.loses_requests = False
        self.loses_replies = False
        self.port = self.server_address[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.requests: list[str] = []
        """Each as "METHOD address", a socket's handshake too."""
        self.replies: list[int] = []
        """The size of each piece that the site sent over HTTP, headers included."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def forget(self) -> None:
        self.requests.clear()
        self.replies.clear()


class Line(socketserver.BaseRequestHandler):
    server: Relay
    is_socket = False

    def handle(self) -> None:
        relay = self.server
        browser = self.request
        with suppress(OSError), socket.create_connection((LOOPBACK, relay.site_port)) as site:
            while readable := select.select([browser, site], [], [], relay.idle_seconds)[0]:
                for source in readable:
                    if not (data := source.recv(65536)):
                        return
                    self._record(data, is_request=source is browser)
                    if not (relay.loses_requests if source is browser else relay.loses_replies):
                        (site if source is browser else browser).sendall(data)

    def _record(self, data: bytes, *, is_request: bool) -> None:
        if is_request and (line := REQUEST_LINE.match(data)):
            self.is_socket = line[2].startswith(b"/ws/")
            self.server.requests.append(f"{line[1].decode()} {line[2].decode()}")
        elif not (is_request or self.is_socket):
            self.server.replies.append(len(data))
