"""Bounds the work that pages do. Django alone would start a thread for every request that arrives.

Each kind of request queues in a lane of its own, so that a slow kind never holds up a quick one.
"""

import asyncio
import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpResponse

from games import database, features
from games.http import errors
from games.http.asgi import Application, as_request
from games.http.languages import language_of
from games.presenting.translation import speaking
from games.refusals import Reason, Refusal, require

# static/js/connection.js waits a little longer than this before it polls instead.
GIVING_WAY_SECONDS = 2.5


class Lane:
    def __init__(self, *, at_once: int, most: int, seconds: float) -> None:
        """Work on `at_once` requests, hold up to `most`, and let none wait its turn for longer than `seconds`."""
        self._free = at_once
        self._most = most
        self._seconds = seconds
        self._held = 0
        self._queue: deque[asyncio.Future[Reason | None]] = deque()
        self._has_caught_up = asyncio.Event()

    async def run(self, pages: Application, scope: Any, receive: Any, send: Any) -> None:
        """Run a request in its turn. Raise a Refusal, having run nothing, if the lane is full or too slow."""
        require(self._held < self._most, Reason.BUSY)
        has_turn = False

        async def send_out_of_turn(message: dict[str, Any]) -> None:
            nonlocal has_turn
            if scope.pop(errors.MET_OUTAGE, False):
                self._turn_queue_away()
            if not message.get("more_body"):
                await send(message)
                return
            # A reader may be slow to take this, and others can work meanwhile.
            has_turn = False
            self._pass_turn()
            await send(message)
            while not has_turn:
                has_turn = not await self._wait_for_turn()

        self._held += 1
        try:
            if reason := await self._wait_for_turn():
                raise Refusal(reason)
            has_turn = True
            await pages(scope, receive, send_out_of_turn)
        finally:
            self._held -= 1
            if has_turn:
                self._pass_turn()

    async def give_way(self) -> None:
        """Wait for a while, if requests are queuing, until none is."""
        if self._queue:
            self._has_caught_up.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(GIVING_WAY_SECONDS):
                    await self._has_caught_up.wait()

    async def _wait_for_turn(self) -> Reason | None:
        """Return None with a turn, or else why none came."""
        if self._free:
            self._free -= 1
            return None
        turn: asyncio.Future[Reason | None] = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        try:
            await asyncio.wait([turn], timeout=self._seconds)
        except asyncio.CancelledError:
            if turn.done() and turn.result() is None:
                self._pass_turn()
            raise
        finally:
            if not turn.done():
                self._queue.remove(turn)
        return turn.result() if turn.done() else Reason.BUSY

    def _pass_turn(self) -> None:
        if self._queue:
            self._queue.popleft().set_result(None)
        else:
            self._free += 1
            self._has_caught_up.set()

    def _turn_queue_away(self) -> None:
        """Refuse all who wait. The database has just failed one request, and they should not each find that out."""
        while self._queue:
            self._queue.popleft().set_result(Reason.UNAVAILABLE)


def page_lane() -> Lane:
    """Return a new lane for the requests that have none of their own, which most pages are."""
    return Lane(at_once=2, most=1000, seconds=10)


def site_lanes(for_the_rest: Lane) -> dict[str, Lane | None]:
    """Return new lanes, each by a pattern for "METHOD /path". The queues hold a school that arrives all at once."""
    of_features = {pattern: lane for feature in features.installed for pattern, lane in feature.lanes().items()}
    return of_features | {
        r"\w+ /(healthz|metrics)": None,
        r"\w+ /readyz": Lane(at_once=1, most=20, seconds=4),
        # These mostly wait for the engine.
        r"\w+ /m/[^/]+/(hint|games/\d+/best)/": Lane(at_once=8, most=100, seconds=10),
        r"\w+ /m/[^/]+/games/\d+/preview": Lane(at_once=1, most=20, seconds=5),
        r"GET /m/[^/]+/games/": Lane(at_once=2, most=100, seconds=10),
        r"\w+ /api/": Lane(at_once=2, most=600, seconds=10),
        r"\w+ /me/games": Lane(at_once=1, most=24, seconds=10),
        r"POST /(accounts|admin/login)/": Lane(at_once=2, most=100, seconds=30),  # Passwords are slow on purpose.
        r"\w+ /(scores|players)/": Lane(at_once=1, most=100, seconds=3),
        r"\w+ /admin/": Lane(at_once=1, most=20, seconds=10),
        r"POST ": Lane(at_once=2, most=1000, seconds=10),
        r"": for_the_rest,
    }


def in_lanes(pages: Application, lanes: Mapping[str, Lane | None]) -> Application:
    """Make each request wait in the first lane whose pattern fits it. A lane of None has no queue."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        database.answer_seconds.set(database.ANSWER_SECONDS)
        lane = next(lane for pattern, lane in lanes.items() if re.match(pattern, f"{scope['method']} {scope['path']}"))
        try:
            await (lane.run(pages, scope, receive, send) if lane else pages(scope, receive, send))
        except Refusal as refusal:
            with speaking(_language_of(scope)):
                response = errors.unavailable(refusal.reason, as_json=_wants_json(scope), method=scope["method"])
            await _send_response(response, send)

    return application


def after_pages(sockets: Application, lane: Lane) -> Application:
    """Open sockets after the pages that are queuing. In a crowd everyone then sees a board sooner."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await lane.give_way()
        await sockets(scope, receive, send)

    return application


def _wants_json(scope: Any) -> bool:
    is_for_a_program = errors.is_for_api(scope["path"]) or scope["path"].startswith("/readyz")
    return is_for_a_program or (b"accept", b"application/json") in scope["headers"]


def _language_of(scope: Any) -> str:
    try:
        return language_of(as_request(scope))
    except (LookupError, ValueError):
        return settings.LANGUAGE_CODE  # Its headers cannot be decoded.


async def _send_response(response: HttpResponse, send: Any) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
