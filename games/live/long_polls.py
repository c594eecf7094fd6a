"""Long polling, in front of Django, which would keep a thread for as long as a request lasts.

The view is asked first. If it has nothing new, it calls `wait_instead`, and its answer is dropped. Once the topic has
changed, or the time is up, it is asked again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest

from games.database.threads import DatabaseThread
from games.http.asgi import Application
from games.limits import OpenConnections
from games.live import presence
from games.live.followers import Followers
from games.live.topics import Topic, Value

# In a request's scope: a function that takes the Wait. It is missing if the request cannot wait.
WAIT_FOR = "wait_for"


class Wait(NamedTuple):
    topic: Topic
    value: Value
    """What the client has already."""
    seconds: float
    seat: presence.SeatId | None
    """One that the client is at meanwhile."""


def wait_instead(request: HttpRequest, wait: Wait) -> bool:
    """Ask for a request to be held, and put to its view again later. Return False if it must be answered now."""
    take_wait = getattr(request, "scope", {}).get(WAIT_FOR)
    if take_wait:
        take_wait(wait)
    return bool(take_wait)


class Waiter:
    language = settings.LANGUAGE_CODE

    def __init__(self, wait: Wait) -> None:
        self.wait = wait
        self.has_news = asyncio.Event()

    async def hear(self, values: Mapping[Topic, Value]) -> None:
        if values[self.wait.topic] != self.wait.value:
            self.has_news.set()


class LongPolls:
    """The requests that one worker is holding."""

    def __init__(self, followers: Followers, reads: DatabaseThread) -> None:
        self.waiters: set[Waiter] = set()
        self._followers = followers
        self._reads = reads
        self._open = OpenConnections()

    def around(self, pages: Application, path: str) -> Application:
        """Let GET requests for this path wait."""

        async def application(scope: Any, receive: Any, send: Any) -> None:
            if scope["method"] == "GET" and scope["path"] == path:
                await self._answer(pages, scope, receive, send)
            else:
                await pages(scope, receive, send)

        return application

    async def keep_seats(self) -> None:
        """Renew the presence of those who wait. They are at their seats, as an open page is."""
        if seats := [waiter.wait.seat for waiter in self.waiters if waiter.wait.seat]:
            await self._reads.run(presence.seated.renew, seats)

    async def _answer(self, pages: Application, scope: Any, receive: Any, send: Any) -> None:
        waits: list[Wait] = []

        async def send_unless_waiting(message: Any) -> None:
            if not waits:
                await send(message)

        await pages(scope | {WAIT_FOR: waits.append}, _without_a_body(), send_unless_waiting)
        if not waits:
            return
        address = scope["client"][0]
        # Beyond the limit the answer comes at once, as for a short poll.
        if self._open.try_to_open(address):
            try:
                if not await self._hold(waits[0], receive):
                    return
            finally:
                self._open.close(address)
        await pages(scope, _without_a_body(), send)

    async def _hold(self, wait: Wait, receive: Any) -> bool:
        """Wait for news, or until the time is up. Return False if the client has gone."""
        waiter = Waiter(wait)
        gone = asyncio.create_task(_until_disconnected(receive))
        news = asyncio.create_task(waiter.has_news.wait())
        self.waiters.add(waiter)
        self._followers.follow(waiter, [wait.topic])
        try:
            await asyncio.wait([gone, news], timeout=wait.seconds, return_when=asyncio.FIRST_COMPLETED)
            return not gone.done()
        finally:
            gone.cancel()
            news.cancel()
            self._followers.unfollow(waiter, [wait.topic])
            self.waiters.remove(waiter)


async def _until_disconnected(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _without_a_body() -> Callable[[], Awaitable[Any]]:
    messages: asyncio.Queue[Any] = asyncio.Queue()
    messages.put_nowait({"type": "http.request"})
    return messages.get
