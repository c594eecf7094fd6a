"""Long polling, in front of Django, which would keep a thread for as long as a request lasts.

The view is asked first. If it has nothing new, it hands over a `Wait`, and its answer is dropped. Once the topic has
changed, or the time is up, it is asked again.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from django.conf import settings

from games.database.threads import for_reads
from games.limits import network_of
from games.live import presence
from games.sockets.topics import topics

PATH = "/api/v1/state"
# In a request's scope: a function that takes the Wait. It is missing if the request cannot wait.
WAIT_FOR = "wait_for"

Application = Callable[[Any, Any, Any], Awaitable[None]]

_waiting_by_network: Counter[str] = Counter()
_waiters: set["Waiter"] = set()


class Wait(NamedTuple):
    topic: str
    stamp: str
    seconds: float
    seat: presence.SeatId | None


class Waiter:
    def __init__(self, wait: Wait) -> None:
        self.wait, self.changed = wait, asyncio.Event()

    async def tell(self, message: dict[str, Any] | str) -> None:
        if isinstance(message, dict) and message["stamps"][self.wait.topic] != self.wait.stamp:
            self.changed.set()


def with_long_polling(pages: Application) -> Application:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        network = network_of((scope.get("client") or [""])[0])
        if (scope["method"], scope["path"]) != ("GET", PATH):
            return await pages(scope, receive, send)
        waits: list[Wait] = []

        async def send_unless_waiting(message: Any) -> None:
            if not waits:
                await send(message)

        await pages(scope | {WAIT_FOR: waits.append}, _without_a_body(), send_unless_waiting)
        # Beyond the limit the answer comes at once, as for a short poll.
        is_full = _waiting_by_network[network] >= settings.SOCKETS_PER_ADDRESS
        if waits and (is_full or await _is_still_there_after(waits[0], network, receive)):
            await pages(scope, _without_a_body(), send)
        return None

    return application


async def keep_seats() -> None:
    """A program that waits is at its seat, as an open page is."""
    if seats := [waiter.wait.seat for waiter in _waiters if waiter.wait.seat]:
        await for_reads(presence.seated.renew, seats)


async def _is_still_there_after(wait: Wait, network: str, receive: Any) -> bool:
    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    waiter = Waiter(wait)
    gone, changed = asyncio.create_task(hang_up()), asyncio.create_task(waiter.changed.wait())
    _waiters.add(waiter)
    _waiting_by_network[network] += 1
    topics.follow(waiter, [wait.topic])
    try:
        await asyncio.wait([gone, changed], timeout=wait.seconds, return_when=asyncio.FIRST_COMPLETED)
        return not gone.done()
    finally:
        gone.cancel()
        changed.cancel()
        topics.unfollow(waiter, [wait.topic])
        _waiters.remove(waiter)
        _waiting_by_network[network] -= 1
        if not _waiting_by_network[network]:
            del _waiting_by_network[network]


def _without_a_body() -> Callable[[], Awaitable[Any]]:
    messages: asyncio.Queue[Any] = asyncio.Queue()
    messages.put_nowait({"type": "http.request"})
    return messages.get
