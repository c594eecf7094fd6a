"""The workload: tables of two sockets that play random legal games, and what it costs a server."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

import psutil

from games.rules import Cell, Position

MATCHES = 50
# 50 matches then make about 200 moves a second, which leaves the delay to the server and not to its queue.
HUMAN_PAUSE = 0.25


class Table(Protocol):
    """Two players with a socket each."""

    async def prepare(self, games: int) -> None:
        """Do whatever can be done before the clock starts."""

    async def new_game(self) -> None: ...

    async def move(self, index: int, cell: Cell) -> float:
        """Play a game's move number `index`. Return the seconds from sending it until the opponent had it."""


@lru_cache(maxsize=4096)
def random_game(seed: int, size: int, win_length: int, variant: str = "classic") -> tuple[Cell, ...]:
    position, rng = Position(size, win_length, variant=variant), random.Random(seed)
    cells = list(position.legal_moves)
    rng.shuffle(cells)
    while not position.is_over:
        # Listing a large board's free cells for every move would slow the benchmark's own process.
        position = position.play(*(cells.pop() if variant == "classic" else rng.choice(position.legal_moves)))
    return position.moves


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


@dataclass
class Measure:
    """Any number of rounds against one server."""

    delays: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu: float = 0
    own_cpu: float = 0
    memory: int = 0

    @property
    def moves_per_second(self) -> float:
        return statistics.median(self.rates)

    @property
    def cpu_ms_per_move(self) -> float:
        return 1000 * self.cpu / len(self.delays)

    def delay_ms(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.delays, n=100)[percentile - 1]

    def summary(self) -> dict[str, float]:
        return {
            "moves_per_second": self.moves_per_second,
            "slowest_round": min(self.rates),
            "fastest_round": max(self.rates),
            "p50_ms": self.delay_ms(50),
            "p99_ms": self.delay_ms(99),
            "cpu_ms_per_move": self.cpu_ms_per_move,
            "memory_mb": self.memory / 2**20,
            "load_generator_cores": self.own_cpu / self.seconds,
        }


@dataclass
class Load:
    server: psutil.Process
    tables: Sequence[Table]
    games: int = 10
    """A round's games at each table."""
    board: tuple[int, int] = (3, 3)
    variant: str = "classic"
    pause: float = 0
    """The mean seconds before each move. Without any, the server is saturated."""
    moves_only: bool = False
    """Whether the tables start each game together, off the clock. Otherwise each plays on at its own pace."""
    measure: Measure = field(default_factory=Measure)

    async def warm_up(self, seconds: float) -> None:
        while self.measure.seconds < seconds:
            await self.play_round()
        self.measure = Measure()

    async def play_round(self) -> None:
        # The seeds depend only on the round, so every server is given the same games.
        seeds = iter(range(len(self.measure.rates) * 10**6, 10**12))
        scripts = [
            [random_game(next(seeds), *self.board, self.variant) for _ in range(self.games)] for _ in self.tables
        ]
        for table in self.tables:
            await table.prepare(self.games)
        moves, seconds = len(self.measure.delays), self.measure.seconds
        if self.moves_only:
            for games in zip(*scripts, strict=True):
                await asyncio.gather(*(table.new_game() for table in self.tables))
                await self._timed(map(self._play_game, self.tables, games))
        else:
            await self._timed(map(self._play_series, self.tables, scripts))
        self.measure.rates.append((len(self.measure.delays) - moves) / (self.measure.seconds - seconds))
        self.measure.memory = self.server.memory_info().rss

    async def _timed(self, tables: Iterable[Awaitable[None]]) -> None:
        began, cpu_before, own_before = time.perf_counter(), cpu_seconds([self.server]), time.process_time()
        async with asyncio.timeout(300):
            await asyncio.gather(*tables)
        self.measure.seconds += time.perf_counter() - began
        self.measure.cpu += cpu_seconds([self.server]) - cpu_before
        self.measure.own_cpu += time.process_time() - own_before

    async def _play_series(self, table: Table, games: list[tuple[Cell, ...]]) -> None:
        for game in games:
            await table.new_game()
            await self._play_game(table, game)

    async def _play_game(self, table: Table, game: tuple[Cell, ...]) -> None:
        for index, cell in enumerate(game):
            if self.pause:
                await asyncio.sleep(random.uniform(0, 2 * self.pause))
            self.measure.delays.append(await table.move(index, cell))


async def interleave(loads: Sequence[Load], rounds: int) -> None:
    """Take turns, so that a machine whose speed drifts treats every server alike."""
    for number in range(rounds):
        for load in reversed(loads) if number % 2 else loads:
            await load.play_round()
