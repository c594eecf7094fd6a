"""HTTP connections that try a host's IPv4 addresses first.

`localhost` is ::1 before it is 127.0.0.1, a site listens on IPv4 unless it is told otherwise, and Windows takes two
seconds to give up on an address.
"""

import socket
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, Request, build_opener

from games.trust import client_context


def new_opener() -> OpenerDirector:
    return build_opener(_Handler, _SecureHandler)


class _Connection(HTTPConnection):
    def connect(self) -> None:
        name = self.host
        found = socket.getaddrinfo(name, self.port, type=socket.SOCK_STREAM)
        found.sort(key=lambda each: each[0] != socket.AF_INET)
        failures = []
        for *_, address in found:
            self.host = str(address[0])
            try:
                return super().connect()
            except OSError as error:
                failures.append(error)
            finally:
                self.host = name  # The certificate has to be for this.
        raise failures[0]


class _SecureConnection(HTTPSConnection, _Connection):
    pass


class _Handler(HTTPHandler):
    def http_open(self, request: Request) -> HTTPResponse:
        return self.do_open(_Connection, request)


class _SecureHandler(HTTPSHandler):
    def __init__(self) -> None:
        self._trust = client_context()
        super().__init__(context=self._trust)

    def https_open(self, request: Request) -> HTTPResponse:
        return self.do_open(_SecureConnection, request, context=self._trust)
