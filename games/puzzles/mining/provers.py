"""Exact answers to one question: can the side to move force a win within so many moves of its own?"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from itertools import count

from games.engine.deadline import Deadline
from games.engine.lines.distances import Race
from games.engine.lines.solver import Needs, after
from games.engine.solved.play import DISTANCES
from games.engine.ultimate.search import Search, cell_of
from games.rules import Cell, Mark, Position
from games.rules.board import stretches

# One prover's patience. Steps are counted in place of seconds, so that a seed gives one result on every machine.
MOST_STEPS = 60_000


class Prover(ABC):
    """Its methods raise OutOfTime once it has taken too many steps."""

    def __init__(self) -> None:
        self.deadline = Deadline(MOST_STEPS, clock=count().__next__)

    @abstractmethod
    def winning_moves(self, position: Position, moves: int) -> Iterator[Cell]:
        """Yield each move that wins within `moves`, itself included. The game is on, and `moves` is at least 1."""

    def can_win(self, position: Position, moves: int) -> bool:
        return any(self.winning_moves(position, moves))


class LinesProver(Prover):
    def __init__(self) -> None:
        super().__init__()
        self._race = Race(self.deadline)

    def winning_moves(self, position: Position, moves: int) -> Iterator[Cell]:
        mover = _needs(position, position.turn, moves)
        other = _needs(position, position.turn.other, moves - 1)
        for cell in position.legal_moves:
            attacker, defender = after(_bit(cell, position.size), mover, other)
            if self._race.is_lost_within(defender, attacker, moves - 1):
                yield cell

    def can_win(self, position: Position, moves: int) -> bool:
        mover = _needs(position, position.turn, moves)
        other = _needs(position, position.turn.other, moves - 1)
        return self._race.wins_within(mover, other, moves)


class UltimateProver(Prover):
    def winning_moves(self, position: Position, moves: int) -> Iterator[Cell]:
        search = Search(position, self.deadline)
        return (cell_of(move) for move in sorted(search.moves, reverse=True) if search.wins(move, 2 * moves - 1))


class TableProver(Prover):
    def winning_moves(self, position: Position, moves: int) -> Iterator[Cell]:
        distances = DISTANCES[position.variant](position)
        # In Misère, a win ends with the reply that loses.
        return (cell for cell, distance in distances.items() if 0 < distance <= 2 * moves)


PROVERS: dict[str, type[Prover]] = {
    "classic": LinesProver,
    "ultimate": UltimateProver,
    "vanishing": TableProver,
    "misere": TableProver,
}


def _needs(position: Position, mark: Mark, most: int) -> Needs:
    """Return what each line that is open to `mark` lacks, if that is `most` cells or fewer."""
    # The engine's `needs_of` would build a whole CountedBoard for each of a tree's thousands of positions.
    held = dict.fromkeys(Mark, 0)
    for cell, owner in position.history:
        held[owner] |= _bit(cell, position.size)
    blocked = held[mark.other]
    lacking = ~held[mark]
    needs = [line & lacking for line in _lines(position.size, position.win_length) if not line & blocked]
    return frozenset([need for need in needs if need.bit_count() <= most])


@cache
def _lines(size: int, win_length: int) -> list[int]:
    return [sum(_bit(cell, size) for cell in stretch) for stretch in stretches(size, win_length)]


def _bit(cell: Cell, size: int) -> int:
    return 1 << (cell[0] * size + cell[1])
