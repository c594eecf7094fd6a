"""Works out the reply to every move, right or wrong, that a puzzle's solver can make."""

import random
from collections import Counter
from collections.abc import Iterator

from games.engine import choose_move
from games.puzzles.mining.provers import Prover
from games.rules import Cell, Position
from games.rules.notation import encode_moves

MOST_RIGHT_MOVES = 16
# No level but `best` comes near this, and it is asked only about 3×3. So its choices depend on the seed alone.
AMPLE_SECONDS = 60


class TooManyWays(Exception):
    """The tree would take more than its share of the bank."""


class Tree:
    """Fills a Puzzle's `replies` and `escapes`."""

    def __init__(self, prover: Prover, rng: random.Random) -> None:
        self._prover = prover
        self._rng = rng
        self.replies: dict[str, str] = {}
        self.escapes: dict[str, str] = {}

    def grow(self, position: Position, moves_left: int, path: str = "") -> None:
        """Add a position whose shortest win takes `moves_left`, and all that follow from it."""
        right_moves = list(self._prover.winning_moves(position, moves_left))
        if len(self.replies) + len(right_moves) > MOST_RIGHT_MOVES:
            raise TooManyWays
        following = {}
        for cell in right_moves:
            played = position.play(*cell)
            defence = [] if played.is_over else [self._longest_defence(played, moves_left - 1)]
            self.replies[path + encode_moves([cell])] = encode_moves(defence)
            if moves_left > 1:
                following[path + encode_moves([cell])] = played.play(*defence[0])
        for longer_path, reached in following.items():
            self.grow(reached, moves_left - 1, longer_path)
        self.escapes[path] = _in_brief(self._escapes(position, moves_left, right_moves))

    def _longest_defence(self, position: Position, moves_left: int) -> Cell:
        """Return a reply after which the win takes all the moves that are left."""
        replies = self._likeliest_first(position, [])
        if not moves_left:
            return next(replies)
        return next(reply for reply in replies if self._holds(position, reply, moves_left - 1))

    def _escapes(self, position: Position, moves_left: int, right_moves: list[Cell]) -> dict[Cell, Cell]:
        """Return, for each wrong move that leaves the game on, a reply after which there is no win in time."""
        escapes = {}
        for cell in position.legal_moves:
            played = position.play(*cell)
            if cell not in right_moves and not played.is_over:
                replies = self._likeliest_first(played, right_moves)
                escapes[cell] = next(reply for reply in replies if self._holds(played, reply, moves_left - 1))
        return escapes

    def _holds(self, position: Position, reply: Cell, moves: int) -> bool:
        """Return whether a reply keeps the solver from winning within `moves`."""
        replied = position.play(*reply)
        if replied.is_over:
            return replied.winner is not replied.turn
        return not moves or not self._prover.can_win(replied, moves)

    def _likeliest_first(self, position: Position, key_cells: list[Cell]) -> Iterator[Cell]:
        """Yield every reply, beginning with those that a person would find sensible."""
        if position.size == 3:
            yield choose_move(position, "best", rng=self._rng, seconds=AMPLE_SECONDS)
        if self._prover.can_win(position, 1):
            yield from self._prover.winning_moves(position, 1)
        legal_moves = position.legal_moves
        yield from (cell for cell in key_cells if cell in legal_moves)
        yield choose_move(position, "hard", rng=self._rng, seconds=AMPLE_SECONDS)
        yield from legal_moves


def _in_brief(escapes: dict[Cell, Cell]) -> str:
    usual = [reply for reply, _ in Counter(escapes.values()).most_common(1)]
    exceptions = [encode_moves(pair) for pair in escapes.items() if pair[1] not in usual]
    return " ".join([encode_moves(usual), *exceptions])
