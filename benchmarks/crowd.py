"""Sockets that only listen, and ask the server when it has been quiet, in a process of their own."""

import asyncio
import multiprocessing
import random
import resource
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from multiprocessing.synchronize import Event

from harness.client import LivePage, Visitor

HEARTBEAT_SECONDS = 5  # A little longer than the server's.
OPENING_AT_ONCE = 20
LONGEST_STAY_SECONDS = 1800

Seat = tuple[str, str, list[str]]
"""A socket's path, a session key or none, and the topics that its page follows."""


@asynccontextmanager
async def crowd(port: int, seats: list[Seat]) -> AsyncIterator[None]:
    context = multiprocessing.get_context("spawn")
    seated = context.Event()
    process = context.Process(target=_run, args=(port, seats, seated), daemon=True)
    process.start()
    try:
        while process.is_alive() and not await asyncio.to_thread(seated.wait, 1):
            pass
        yield
        if not process.is_alive():
            raise RuntimeError("The server did not hold every socket of the crowd.")
    finally:
        process.kill()
        process.join()


def allow_many_sockets() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))


def _run(port: int, seats: list[Seat], seated: Event) -> None:
    allow_many_sockets()
    asyncio.run(_stay(port, seats, seated))


async def _stay(port: int, seats: list[Seat], seated: Event) -> None:
    async with asyncio.timeout(LONGEST_STAY_SECONDS), asyncio.TaskGroup() as group:

        async def sit_down(share: list[Seat]) -> None:
            for path, session_key, topics in share:
                visitor = Visitor(port)
                visitor.cookies = {"sessionid": session_key} if session_key else {}
                group.create_task(_listen(await visitor.open_page(path, topics)))

        await asyncio.gather(*(sit_down(seats[start::OPENING_AT_ONCE]) for start in range(OPENING_AT_ONCE)))
        seated.set()


async def _listen(page: LivePage) -> None:
    quiet = random.uniform(0, HEARTBEAT_SECONDS)
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(quiet):
                await page.receive()
            continue
        await page.ask()
        quiet = HEARTBEAT_SECONDS
