"""Everyone against everyone, on every core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from typing import NamedTuple

from games.arena.checks import Check, Checkup, check
from games.arena.contestant import Forfeit, Problem
from games.arena.entrants import Entrant
from games.arena.results import Game, Results, Terms, add_up
from games.arena.stable import Stable
from games.rules import Mark, Position


class Fixture(NamedTuple):
    """A game between two entrants, who are known by their places in the list."""

    one: int
    other: int
    number: int


def count_jobs(entrants: list[Entrant], terms: Terms) -> int:
    return len(entrants) + len(entrants) * (len(entrants) - 1) // 2 * terms.games


def run_league(entrants: list[Entrant], terms: Terms, on_progress: Callable[[], object]) -> Results:
    """Check everyone, and then play every game. Raise ArenaFailure if this machine cannot."""
    stable = Stable(terms.seconds)

    def check_one(entrant: Entrant) -> Checkup:
        checkup = _check(entrant, terms, stable)
        on_progress()
        return checkup

    def play_one(fixture: Fixture) -> Game:
        # Each starts every other game. If that leaves one over, each has it in about half its pairings.
        x, o = (fixture.one, fixture.other) if sum(fixture) % 2 else (fixture.other, fixture.one)
        seed = f"{terms.seed} {entrants[x].name} {entrants[o].name} {fixture.number}"
        game = _play({Mark.X: entrants[x], Mark.O: entrants[o]}, terms.empty, seed, stable, checkups)
        on_progress()
        return game

    # Two groups play each other at a time. The rest of the stable is for those who are in two games at once.
    fixtures = _fixtures(len(entrants), terms.games, group_size=max(1, stable.most_idle // 3))
    threads = ThreadPoolExecutor(stable.games_at_once)
    try:
        checkups = dict(zip(entrants, threads.map(check_one, entrants), strict=True))
        games = dict(zip(fixtures, threads.map(play_one, fixtures), strict=True))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        stable.close()
    return add_up(terms, checkups, [games[fixture] for fixture in sorted(games)])


def _fixtures(entrants: int, games: int, group_size: int) -> list[Fixture]:
    """Return every game, in an order that needs few processes to be started.

    All the games between two groups come together, in rounds in which nobody plays twice.
    """

    def turn(fixture: Fixture) -> tuple[int, ...]:
        groups = fixture.one // group_size, fixture.other // group_size
        return *groups, fixture.number, (fixture.one + fixture.other) % group_size

    pairs = combinations(range(entrants), 2)
    return sorted((Fixture(*pair, number) for pair in pairs for number in range(games)), key=turn)


def _check(entrant: Entrant, terms: Terms, stable: Stable) -> Checkup:
    if isinstance(entrant.source, Problem):
        return Checkup({Check.LOADS: entrant.source})
    if not entrant.student:
        return Checkup(has_moved=True)
    with stable.borrow(entrant) as contestant:
        return check(contestant, terms.empty, str(terms.seed))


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
