"""Speaking to a site's API, and waiting out its restarts."""

import json
import re
import secrets
import time
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request

from games.arena.connections import new_opener
from games.text import plain_digits, printable

API = "/api/v1/"
# Longer than the longest wait for a change.
ANSWER_SECONDS = 40
LONGEST_OUTAGE_SECONDS = 600
PAUSE_SECONDS = 1
HURRIED_SECONDS = 3
FIRST_ANSWER_SECONDS = 15
LONGEST_ANSWER = 2**20


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(printable(message))
        self.code = code


class Unreachable(Exception):
    """For now."""


class Client:
    def __init__(self, link: str) -> None:
        """Raise ValueError unless it is the link of a match or a tournament."""
        parts = re.match(
            r"(?:(https?)://)?([^/\s]+)/[mt]/([\w-]+)", plain_digits(link.strip()), re.IGNORECASE | re.ASCII
        )
        if not parts:
            raise ValueError(f"{link!r} is not the link of a match or a tournament, like http://host/m/BCDFG23456/")
        self.origin = f"{parts[1] or 'http'}://{parts[2]}"
        self._code = parts[3]
        self._token = ""
        self._opener = new_opener()

    def invitation(self) -> Any:
        """Return what the link leads to. It asks only once, since a mistake in the link is likelier than a restart."""
        return self._send("GET", "invitation?" + urlencode({"code": self._code}), seconds=FIRST_ANSWER_SECONDS)

    def join(self, name: str) -> Any:
        joined = self._insist("POST", "join", {"code": self._code, "name": name, "request_id": secrets.token_hex()})
        self._token = joined["token"]
        return joined["state"]

    def state(self, after: str = "") -> Any:
        return self._insist("GET", "state?" + urlencode({"after": after}))

    def act(self, **fields: object) -> Any:
        return self._insist("POST", "actions", fields)

    def come_back(self) -> Any:
        return self._insist("PUT", "attendance", {"is_present": True})

    def walk_out(self) -> None:
        """Resign and leave. It is in a hurry, so each request gets one try."""
        state = self._send("GET", "state", seconds=HURRIED_SECONDS)
        match = state["match"]
        actions = ["resign"] if state["tournament"] else ["resign", "end"]
        for action in actions if match and match["status"] == "playing" else ():
            with suppress(Refused):
                fields = {"match": match["code"], "game": match["game"]["number"], "action": action}
                self._send("POST", "actions", fields, HURRIED_SECONDS)
        if state["tournament"]:
            self._send("PUT", "attendance", {"is_present": False}, HURRIED_SECONDS)

    def _insist(self, method: str, route: str, fields: object = None) -> Any:
        """Send a request until it is answered. Every request is safe to send again."""
        by = None
        while True:
            try:
                answer = self._send(method, route, fields)
            except Unreachable as error:
                if by is None:
                    by = time.monotonic() + LONGEST_OUTAGE_SECONDS
                    print(f"The site does not answer ({error}). Trying again...")
                if time.monotonic() > by:
                    raise
                time.sleep(PAUSE_SECONDS)
            else:
                if by:
                    print("The site is back.")
                return answer

    def _send(self, method: str, route: str, fields: object = None, seconds: float = ANSWER_SECONDS) -> Any:
        body = None if fields is None else json.dumps(fields).encode()
        headers = {"Content-Type": "application/json", "User-Agent": "tictactoe-bot"}
        request = Request(self.origin + API + route, body, headers, method=method)
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=seconds) as response:
                if not self._token:  # It may have been sent on to https.
                    self.origin = response.url.partition(API)[0]
                return json.loads(response.read(LONGEST_ANSWER))
        except HTTPError as error:
            raise _failure(error) from None
        except (OSError, HTTPException, ValueError) as error:
            raise Unreachable(getattr(error, "reason", error)) from None


def _failure(response: HTTPError) -> Exception:
    try:
        error = json.loads(response.read(LONGEST_ANSWER))["error"]
        refused = Refused(error["code"], error["message"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        # A proxy or a tunnel says this much while the site behind it is down.
        return Unreachable(f"HTTP {response.code}, and not from the API")
    passes = response.code == HTTPStatus.TOO_MANY_REQUESTS or response.code >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Unreachable(refused) if passes else refused
