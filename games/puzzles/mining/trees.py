"""Works out the reply to every move, right or wrong, that a puzzle's solver can make."""

import random
from collections.abc import Iterator

from games.puzzles.mining.provers import Prover
from games.puzzles.problem import seeded_move
from games.puzzles.puzzle import pack_escapes
from games.rules import Cell, Position
from games.rules.notation import decode_moves, encode_moves

MOST_RIGHT_MOVES = 16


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
        # O would give the answer away by playing on it, so it first tries the other cells that the win needs.
        spoilers = [cell for cell in self._cells_after(path) if cell not in right_moves] + right_moves
        wrong_moves = [cell for cell in position.legal_moves if cell not in right_moves]
        self.escapes[path] = pack_escapes(self._escapes(position, wrong_moves, moves_left - 1, spoilers))

    def _cells_after(self, path: str) -> list[Cell]:
        """Return the cells of both sides' moves in the lines that follow a path, the earliest first."""
        lines = [longer[len(path) :] + reply for longer, reply in self.replies.items() if longer.startswith(path)]
        return list(dict.fromkeys(cell for line in lines for cell in decode_moves(line)))

    def _longest_defence(self, position: Position, moves_left: int) -> Cell:
        """Return a reply after which the win takes all the moves that are left."""
        replies = self._likeliest_first(position, [])
        if not moves_left:
            return next(replies)
        return next(reply for reply in replies if self._holds(position, reply, moves_left - 1))

    def _escapes(
        self, position: Position, wrong_moves: list[Cell], moves_left: int, spoilers: list[Cell]
    ) -> dict[Cell, Cell]:
        """Return, for each wrong move that leaves the game on, a reply after which there is no win in time."""
        escapes = {}
        for cell in wrong_moves:
            played = position.play(*cell)
            if not played.is_over:
                replies = self._likeliest_first(played, spoilers)
                escapes[cell] = next(reply for reply in replies if self._holds(played, reply, moves_left))
        return escapes

    def _holds(self, position: Position, reply: Cell, moves: int) -> bool:
        """Return whether a reply keeps the solver from winning within `moves`."""
        replied = position.play(*reply)
        if replied.is_over:
            return replied.winner is not replied.turn
        return not moves or not self._prover.can_win(replied, moves)

    def _likeliest_first(self, position: Position, spoilers: list[Cell]) -> Iterator[Cell]:
        """Yield every reply, beginning with those that a person would find sensible."""
        if position.size == 3:
            yield seeded_move(position, "best", self._rng)
        if self._prover.can_win(position, 1):
            yield from self._prover.winning_moves(position, 1)
        legal_moves = position.legal_moves
        yield from (cell for cell in spoilers if cell in legal_moves)
        yield seeded_move(position, "hard", self._rng)
        yield from legal_moves
