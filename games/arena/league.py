"""Everyone against everyone, on every core."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from games.arena.checks import Checkup, check
from games.arena.contestant import Contestant, Forfeit, Problem
from games.arena.entrants import Entrant
from games.rules import Mark, Position

MOST_IDLE_PROCESSES = 100


class Terms(NamedTuple):
    empty: Position
    games: int
    """For each pairing."""
    seconds: float
    seed: int


class Game(NamedTuple):
    players: dict[Mark, Entrant]
    position: Position
    forfeits: dict[Mark, Problem]

    def outcome_for(self, mark: Mark) -> str:
        """The column of the table that it adds to. Two that cannot even begin both lose."""
        if self.forfeits:
            return "losses" if mark in self.forfeits else "wins"
        return {mark: "wins", None: "ties"}.get(self.position.winner, "losses")


@dataclass
class EntrantRecord:
    entrant: Entrant
    checkup: Checkup
    counts: Counter[str] = field(default_factory=Counter)
    """Of wins, ties and losses. A forfeit is a loss too."""
    forfeits: list[Problem] = field(default_factory=list)
    rank: int = 0

    @property
    def points(self) -> float:
        return self.counts["wins"] + self.counts["ties"] / 2

    @property
    def problems(self) -> list[Problem]:
        """The first time that each came up. One line of a file is one problem, whatever the board."""
        distinct: dict[object, Problem] = {}
        for problem in self.checkup.problems + self.forfeits:
            kind = problem.what.partition(":")[0].partition(",")[0]
            distinct.setdefault(kind if kind.startswith("It took more") else (problem.where, kind), problem)
        return list(distinct.values())


class Results(NamedTuple):
    terms: Terms
    standings: list[EntrantRecord]
    games: list[Game]


class Stable:
    """Lends out processes, and keeps them between games, since starting one takes longer than most games."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._is_closed = False
        self._idle: list[tuple[Entrant, Contestant]] = []
        self._all: set[Contestant] = set()

    @contextmanager
    def borrow(self, entrant: Entrant) -> Iterator[Contestant]:
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            contestant = next((each for whose, each in self._idle if whose == entrant), None)
            if contestant:
                self._idle.remove((entrant, contestant))
            else:
                self._all.add(contestant := entrant.contestant(self._seconds))
        yield contestant
        with self._lock:
            self._idle.append((entrant, contestant))
            if len(self._idle) > MOST_IDLE_PROCESSES:
                _, oldest = self._idle.pop(0)
                self._all.remove(oldest)
                oldest.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for contestant in self._all:
                contestant.close()


def count_jobs(entrants: list[Entrant], terms: Terms) -> int:
    return len(entrants) + len(entrants) * (len(entrants) - 1) // 2 * terms.games


def run_league(entrants: list[Entrant], terms: Terms, on_progress: Callable[[], object]) -> Results:
    stable = Stable(terms.seconds)

    def check_one(entrant: Entrant) -> Checkup:
        with stable.borrow(entrant) as contestant:
            checkup = check(contestant, terms.empty, str(terms.seed)) if entrant.is_handed_in else Checkup()
        on_progress()
        return checkup

    def play_one(fixture: tuple[Entrant, Entrant, int]) -> Game:
        x, o, number = fixture
        game = _play({Mark.X: x, Mark.O: o}, terms.empty, f"{terms.seed} {x.name} {o.name} {number}", stable, checkups)
        on_progress()
        return game

    # Each starts every other game. If that leaves one over, each has it in about half its pairings.
    fixtures = [
        (one, other, number) if (number + first + second) % 2 else (other, one, number)
        for (first, one), (second, other) in combinations(enumerate(entrants), 2)
        for number in range(terms.games)
    ]
    threads = ThreadPoolExecutor(_cores())
    try:
        checkups = dict(zip(entrants, threads.map(check_one, entrants), strict=True))
        games = list(threads.map(play_one, fixtures))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        stable.close()
    return Results(terms, _ranked(checkups, games), games)


def _play(
    players: dict[Mark, Entrant], position: Position, seed: str, stable: Stable, checkups: dict[Entrant, Checkup]
) -> Game:
    if forfeits := {mark: problem for mark in Mark if (problem := checkups[players[mark]].unplayable)}:
        return Game(players, position, forfeits)
    with stable.borrow(players[Mark.X]) as x, stable.borrow(players[Mark.O]) as o:
        seats = {Mark.X: x, Mark.O: o}
        try:
            for mark in Mark:
                seats[mark].begin(position.board, mark, seed)
            while not position.is_over:
                mark = position.turn
                position = position.play(*seats[mark].move(position.board))
        except Forfeit as forfeit:
            forfeits[mark] = forfeit.problem
    return Game(players, position, forfeits)


def _ranked(checkups: dict[Entrant, Checkup], games: list[Game]) -> list[EntrantRecord]:
    standings = {entrant: EntrantRecord(entrant, checkup) for entrant, checkup in checkups.items()}
    for game in games:
        for mark, entrant in game.players.items():
            standings[entrant].counts[game.outcome_for(mark)] += 1
            if mark in game.forfeits:
                standings[entrant].forfeits.append(game.forfeits[mark])
    points = [each.points for each in standings.values()]
    for standing in standings.values():
        standing.rank = 1 + sum(other > standing.points for other in points)
    return sorted(standings.values(), key=lambda each: (each.rank, each.entrant.name.casefold()))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
