"""Plays the moves that the computer owes."""

import asyncio
import logging
from contextlib import suppress

from games.live.database import for_chores
from games.rules import Cell
from games.services import computer

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
# An answer that lands with your own mark is hard to follow.
SHORTEST_PAUSE = 0.3


class Computers:
    def __init__(self) -> None:
        self._thinking = 0
        self._turns: set[asyncio.Task[None]] = set()
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def take_up_moves(self) -> None:
        """Claim only what the pool can start at once. The rest waits in the database, for any worker."""
        self._woken.clear()
        if free := computer.pool.processes - self._thinking:
            for turn in await for_chores(computer.claim_turns, free):
                self._thinking += 1
                task = asyncio.create_task(self._play(turn))
                self._turns.add(task)
                task.add_done_callback(self._turns.discard)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)

    async def _play(self, turn: computer.Turn) -> None:
        try:
            cell, _ = await asyncio.gather(self._think(turn), asyncio.sleep(SHORTEST_PAUSE))
            await for_chores(computer.play_turn, turn, cell)
        except Exception as error:
            logger.error("A computer move failed, and will be tried again: %r", error)

    async def _think(self, turn: computer.Turn) -> Cell:
        try:
            # From a thread, because the first job starts a process.
            return await asyncio.wrap_future(await asyncio.to_thread(computer.think, turn))
        finally:
            self._thinking -= 1
            self.wake()


computers = Computers()
