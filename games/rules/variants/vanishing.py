from typing import TYPE_CHECKING

from games.rules.board import Board, Cell
from games.rules.mark import Mark
from games.rules.variants.classic import Classic, Outcome

if TYPE_CHECKING:
    from games.rules.position import Position

MARKS_ON_BOARD = 6
MOST_MOVES = 200


class Vanishing(Classic):
    name = "vanishing"
    in_words = "Make a line. You keep three marks: a fourth goes in a free cell, and then your oldest vanishes."
    only_board = (3, 3)

    def board_after(self, position: "Position", cell: Cell) -> Board:
        board, oldest = super().board_after(position, cell), self.next_to_vanish(position)
        return board.filled([(oldest, None)]) if oldest else board

    def next_to_vanish(self, position: "Position") -> Cell | None:
        return position.moves[-MARKS_ON_BOARD] if len(position.moves) >= MARKS_ON_BOARD else None

    def still_on_board(self, history: tuple[tuple[Cell, Mark], ...]) -> tuple[tuple[Cell, Mark], ...]:
        return history[-MARKS_ON_BOARD:]

    def outcome(self, position: "Position") -> Outcome | None:
        moves = position.moves
        if lines := position.board.lines_through(*moves[-1]):
            return Outcome("line", position.last_mover, lines)
        # The last six moves are the marks and their ages. Every second move, it is the same player's turn.
        earlier = [moves[end - MARKS_ON_BOARD : end] for end in range(len(moves) - 2, MARKS_ON_BOARD - 1, -2)]
        if earlier.count(moves[-MARKS_ON_BOARD:]) >= 2:
            return Outcome("repetition")
        return Outcome("limit") if len(moves) >= MOST_MOVES else None

    def could_still_win(self, position: "Position", mark: Mark) -> bool:
        return True
