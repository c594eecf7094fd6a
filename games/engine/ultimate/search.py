"""A side's worth is the sum, over the eight lines, of the product of its chances in the three boards of each.

That is linear in any one board's chances. So a move's effect is its gain in its own board times that board's weight,
and a node scores all its moves without making any of them.
"""

from games.engine.deadline import Deadline
from games.engine.noughts import BITS, HAS_LINE, LINES
from games.engine.ultimate.small import BEST_OPTIONS, OPTIONS, Option, chances
from games.rules import Cell, Position

WIN = 100.0
"""No estimate comes near this. A quicker win scores a little more."""
ANYWHERE = -1
PARTNERS = [[tuple(other for other in line if other != at) for line in LINES if at in line] for at in range(9)]
# How much of the best gain that the opponent is sent to counts against a move, and what giving a free choice costs.
REPLY_SHARE = 0.6
FREE_CHOICE = 0.16
# Later moves are first searched less deeply.
FULL_DEPTH_MOVES = 2
SLIVER = 1e-9

Move = tuple[float, float, int, Option, int]
"""Its estimate, the worth that it leaves, its board, itself, and the board that it sends to."""


def cell_of(move: Move) -> Cell:
    _, _, at, option, _ = move
    return at // 3 * 3 + option.cell // 3, at % 3 * 3 + option.cell % 3


class Search:
    """Its state is spoiled once the deadline has interrupted it."""

    def __init__(self, position: Position, deadline: Deadline) -> None:
        self._deadline, self._is_proving = deadline, False
        sides = {position.first: 0, position.first.other: 1}
        self._boards = [0] * 9
        for (row, column), mark in position.history:
            small_board = row // 3 * 3 + column // 3
            cell = row % 3 * 3 + column % 3
            self._boards[small_board] |= BITS[cell] << 9 * sides[mark]  # Nine bits for each side.
        self._chances = [[chances(board)[side] for board in self._boards] for side in (0, 1)]
        self._won = [sum(BITS[at] for at in range(9) if own[at] == 1) for own in self._chances]
        self._side = sides[position.turn]
        self._best_moves: dict[tuple[int, ...], tuple[int, int]] = {}

        mine, theirs = self._chances[self._side], self._chances[1 - self._side]
        worth = sum(mine[a] * mine[b] * mine[c] - theirs[a] * theirs[b] * theirs[c] for a, b, c in LINES)
        sent_to = 3 * (position.moves[-1][0] % 3) + position.moves[-1][1] % 3 if position.moves else ANYWHERE
        self.moves = self._moves(self._side, sent_to if OPTIONS[0][self._boards[sent_to]] else ANYWHERE, worth)
        """The legal moves."""

    def score(self, move: Move, depth: int, alpha: float = -2 * WIN, beta: float = 2 * WIN) -> float:
        """Return how good one of `moves` is, looking `depth` moves ahead.

        Beyond `alpha` or `beta` it is only a bound.
        """
        return self._try(move, self._side, depth, alpha, beta)

    def wins(self, move: Move, depth: int) -> bool:
        """Return whether one of `moves` is proved to win within `depth` moves, itself included."""
        return self._exceeds(move, depth, WIN / 2)

    def loses(self, move: Move, depth: int) -> bool:
        return not self._exceeds(move, depth, -WIN / 2)

    def _exceeds(self, move: Move, depth: int, score: float) -> bool:
        self._is_proving = True
        found = self.score(move, depth, score, score + SLIVER)
        self._is_proving = False
        return found > score

    def _try(self, move: Move, side: int, depth: int, alpha: float, beta: float) -> float:
        estimate, worth, at, option, sends_to = move
        if estimate >= WIN:
            return WIN + depth
        if depth <= 1:
            return estimate
        boards, mine, theirs, won = self._boards, self._chances[side], self._chances[1 - side], self._won
        before = boards[at], mine[at], theirs[at], won[side]
        boards[at] = option.board
        mine[at] += option.own_gain
        theirs[at] += option.other_gain
        if option.wins:
            won[side] |= BITS[at]
        score = -self._search(1 - side, sends_to, -worth, depth - 1, -beta, -alpha)
        boards[at], mine[at], theirs[at], won[side] = before
        return score

    def _search(self, side: int, sent_to: int, worth: float, depth: int, alpha: float, beta: float) -> float:
        moves = self._moves(side, sent_to, worth)
        if not moves:
            return 0.0
        if depth == 1:
            return max(moves)[0]
        self._deadline.check()
        moves.sort(reverse=True)
        key = (sent_to, *self._boards)
        if (remembered := self._best_moves.get(key)) and moves[0][0] < WIN:
            moves.sort(key=lambda move: (move[2], move[3].cell) != remembered)
        best, best_move = -2 * WIN, moves[0]
        for index, move in enumerate(moves):
            is_late = index >= FULL_DEPTH_MOVES and depth > 2 and not self._is_proving
            if not is_late or (score := self._try(move, side, depth - 2, alpha, alpha + SLIVER)) > alpha:
                score = self._try(move, side, depth, alpha, beta)
            if score > best:
                best, best_move, alpha = score, move, max(alpha, score)
                if alpha >= beta:
                    break
        self._best_moves[key] = best_move[2], best_move[3].cell
        return best

    def _moves(self, side: int, sent_to: int, worth: float) -> list[Move]:
        boards, mine, theirs = self._boards, self._chances[side], self._chances[1 - side]
        options, replies, moves = OPTIONS[side], BEST_OPTIONS[1 - side], []
        for at in range(9) if sent_to == ANYWHERE else (sent_to,):
            my_weight = their_weight = 0.0
            for a, b in PARTNERS[at]:
                my_weight += mine[a] * mine[b]
                their_weight += theirs[a] * theirs[b]
            for option in options[boards[at]]:
                target, board, own_gain, other_gain, wins = option
                if wins and HAS_LINE[self._won[side] | BITS[at]]:
                    moves.append((WIN, WIN, at, option, ANYWHERE))
                    continue
                after = worth + my_weight * own_gain - their_weight * other_gain
                reply = replies[board if target == at else boards[target]]
                if reply is None:
                    moves.append((after - FREE_CHOICE, after, at, option, ANYWHERE))
                    continue
                _, _, gain, loss, _ = reply
                danger = 0.0
                for a, b in PARTNERS[target]:
                    danger += theirs[a] * theirs[b] * gain - mine[a] * mine[b] * loss
                moves.append((after - REPLY_SHARE * danger, after, at, option, target))
        return moves
