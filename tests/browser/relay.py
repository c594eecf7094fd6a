import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    """The network between a browser and the site. It can silently lose what goes either way, or cut idle lines."""

    daemon_threads = True
    request_queue_size = 100

    def __init__(self, site_port, idle_seconds=None):
        super().__init__(("127.0.0.1", 0), Line)
        self.site_port, self.idle_seconds = site_port, idle_seconds
        self.loses_requests = self.loses_replies = False
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Line(socketserver.BaseRequestHandler):
    def handle(self):
        relay, browser = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.site_port)) as site:
            while readable := select.select([browser, site], [], [], relay.idle_seconds)[0]:
                for source in readable:
                    if not (data := source.recv(65536)):
                        return
                    if not (relay.loses_requests if source is browser else relay.loses_replies):
                        (site if source is browser else browser).sendall(data)
