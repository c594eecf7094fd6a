"""Someone's program, speaking to the API."""

import json
from http.client import HTTPConnection
from typing import Any

from harness.processes import LOOPBACK


class Program:
    def __init__(self, port: int) -> None:
        self.port, self.token = port, ""
        self.state: Any = None

    def join(self, code: str, name: str = "Bot") -> "Program":
        joined = self.ask("POST", "join", {"code": code, "name": name})
        self.token, self.state = joined["token"], joined["state"]
        return self

    def start_waiting(self) -> HTTPConnection:
        return self._send("GET", f"state?after={self.state['cursor']}")

    def ask(self, method: str, route: str, fields: object = None) -> Any:
        return self.answer_to(self._send(method, route, fields))

    def answer_to(self, connection: HTTPConnection) -> Any:
        try:
            return json.load(connection.getresponse())
        finally:
            connection.close()

    def _send(self, method: str, route: str, fields: object = None) -> HTTPConnection:
        connection = HTTPConnection(LOOPBACK, self.port, timeout=60)
        body = None if fields is None else json.dumps(fields)
        connection.request(method, f"/api/v1/{route}", body, {"Authorization": f"Bearer {self.token}"})
        return connection
