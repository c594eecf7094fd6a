"""Plays the moves that the computer owes."""

import asyncio
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from django.conf import settings

from games.database.threads import DatabaseThread
from games.engine import choose_move
from games.faults import log_failure, log_fault
from games.rules import Cell
from games.services import computer
from games.tasks.pool import ProcessPool


class Thinker:
    def __init__(self, thread: DatabaseThread, has_work: asyncio.Event) -> None:
        """Get ready to think. `has_work` is set whenever a process falls free."""
        self._thread = thread
        self._has_work = has_work
        self._pool = ProcessPool(settings.COMPUTER_PROCESSES, niceness=settings.COMPUTER_NICENESS)
        self._thinking = 0
        self._turns: set[asyncio.Task[None]] = set()

    async def take_up_moves(self) -> None:
        """Claim only what the pool can start at once. The rest waits in the database, for any worker."""
        if free := self._pool.processes - self._thinking:
            for turn in await self._thread.run(computer.claim_turns, free):
                self._thinking += 1
                task = asyncio.create_task(self._play(turn))
                self._turns.add(task)
                task.add_done_callback(self._turns.discard)

    async def _play(self, turn: computer.Turn) -> None:
        try:
            cell, _ = await asyncio.gather(self._think(turn), asyncio.sleep(settings.COMPUTER_PAUSE_SECONDS))
            await self._thread.run(computer.play_turn, turn, cell)
        except BrokenProcessPool:
            log_fault("A process that the computer thinks in has died. Its move will be tried again.")
        except Exception as error:
            log_failure(f"The computer's move for match {turn.match_id}", error)  # Its lease will run out.

    async def _think(self, turn: computer.Turn) -> Cell:
        job = partial(choose_move, turn.position, turn.level, seconds=turn.seconds)
        try:
            return await self._pool.run(job)
        finally:
            self._thinking -= 1
            self._has_work.set()
