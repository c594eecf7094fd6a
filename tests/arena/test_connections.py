import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from games.arena.connections import new_opener


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Asked-Of", self.headers["Host"])
        self.end_headers()


@pytest.mark.parametrize("addresses", [["::1", "127.0.0.1"], ["::1", "127.0.0.2", "127.0.0.1"]])
def test_a_bot_tries_ipv4_first_and_keeps_the_hosts_name(monkeypatch, addresses):
    tried, look_up, connect = [], socket.getaddrinfo, socket.socket.connect

    def as_windows_does(host, *arguments, **options):
        hosts = addresses if host == "localhost" else [host]
        return [found for each in hosts for found in look_up(each, *arguments, **options)]

    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setattr(socket, "getaddrinfo", as_windows_does)
        monkeypatch.setattr(socket.socket, "connect", lambda self, to: tried.append(to[0]) or connect(self, to))
        host = f"localhost:{server.server_port}"
        with new_opener().open(f"http://{host}/", timeout=20) as response:
            assert (response.headers["Asked-Of"], tried) == (host, addresses[1:])
