import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from games.faults import log_failure

HOURLY = 3600
RETRY_SECONDS = 1


@dataclass(frozen=True)
class Job:
    """Something that a worker does again and again. A test can call its `step` instead."""

    name: str
    """For the log, before the word "failed"."""
    step: Callable[[], Awaitable[object]]
    pause: float | Callable[[], float] | None = None
    """The seconds between two steps, or a function that gives them. With None it waits until it is woken."""
    woken_by: asyncio.Event | None = None
    """Cuts a pause short."""

    async def repeat(self) -> None:
        """Step until cancelled. A failure is logged, and tried again even if nothing wakes the job."""
        woken = self.woken_by or asyncio.Event()
        while True:
            woken.clear()
            try:
                await self.step()
            except Exception as error:
                log_failure(self.name, error)
                await asyncio.sleep(RETRY_SECONDS)
                if self.pause is None:
                    continue
            with suppress(TimeoutError):
                async with asyncio.timeout(self.pause() if callable(self.pause) else self.pause):
                    await woken.wait()
