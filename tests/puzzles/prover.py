"""A plain prover, which shares nothing with the miner's but the rules. It asks whether X, to move, wins in time."""

from collections import Counter
from functools import lru_cache

from games.rules import Mark
from games.rules.board import stretches


def wins_within(position, moves):
    if moves < 1:
        return False
    if position.variant == "classic" and position.size > 3:
        return _attack(_needs(position, Mark.X), _needs(position, Mark.O), moves)
    if position.variant == "ultimate" and _marks_lacking(position) > moves:
        return False
    return any(move_wins(position, cell, moves) for cell in position.legal_moves)


def move_wins(position, cell, moves):
    """Whether a move wins against every defence, within `moves`, itself included."""
    played = position.play(*cell)
    if played.is_over:
        return played.winner is Mark.X
    if played.variant == "classic" and played.size > 3:
        return _beats_every_defence(_needs(played, Mark.X), _needs(played, Mark.O), moves - 1)
    if played.variant == "ultimate" and _marks_lacking(played) > moves - 1:
        return False
    return all(is_won_in_time(played.play(*reply), moves - 1) for reply in played.legal_moves)


def is_won_in_time(position, moves):
    return position.winner is Mark.X if position.is_over else wins_within(position, moves)


# Large boards. A side's needs are the cells that each line that is still open to it lacks.


def _needs(position, mark):
    own = set(position.board.cells(mark))
    other = set(position.board.cells(mark.other))
    lines = stretches(position.size, position.win_length)
    return frozenset(frozenset(line) - own for line in lines if other.isdisjoint(line))


def _attack(ours, theirs, moves):
    ours = _in_reach(ours, moves)
    theirs = _in_reach(theirs, moves - 1)
    return bool(_last_cells(ours)) or (moves > 1 and _has_winning_move(ours, theirs, moves))


@lru_cache(maxsize=100_000)
def _has_winning_move(ours, theirs, moves):
    # The last move but one has to make two threats.
    doubles = [cell for cell, lines in _lines_through(ours).items() if lines > 1]
    cells = doubles if moves == 2 else _cells_that_matter(ours, theirs)
    return any(_beats_every_defence(_taken(ours, cell), _blocked(theirs, cell), moves - 1) for cell in cells)


def _beats_every_defence(ours, theirs, moves):
    ours = _in_reach(ours, moves)
    theirs = _in_reach(theirs, moves)
    if not ours or _last_cells(theirs):
        return False
    # Whatever fails when O does nothing fails against any move.
    if not _attack(ours, theirs, moves):
        return False
    replies = _cells_that_matter(theirs, ours)
    return all(_attack(_blocked(ours, cell), _taken(theirs, cell), moves) for cell in replies)


def _cells_that_matter(movers, others):
    """A cell that the other side wins on has to be blocked. Otherwise, any cell of a line can matter."""
    return _last_cells(others) or [cell for cell, _ in _lines_through(movers | others).most_common()]


def _lines_through(needs):
    return Counter(cell for need in needs for cell in need)


def _last_cells(needs):
    return [cell for need in needs if len(need) == 1 for cell in need]


def _in_reach(needs, moves):
    return frozenset([need for need in needs if len(need) <= moves])


def _taken(needs, cell):
    return frozenset([need - {cell} if cell in need else need for need in needs])


def _blocked(needs, cell):
    return frozenset([need for need in needs if cell not in need])


# Ultimate


def _marks_lacking(position):
    """The fewest marks with which X could have three small boards in a row."""
    grid = position.board.grid
    rows = [grid[top : top + 3] for top in (0, 3, 6)]
    lacking = [
        [_lacking_in(a[left : left + 3], b[left : left + 3], c[left : left + 3]) for left in (0, 3, 6)]
        for a, b, c in rows
    ]
    return min(sum(lacking[row][column] for row, column in line) for line in stretches(3, 3))


@lru_cache(maxsize=3**9)
def _lacking_in(*small_board):
    lines = [[small_board[row][column] for row, column in line] for line in stretches(3, 3)]
    if [Mark.O] * 3 in lines:
        return 99
    return min((line.count(None) for line in lines if Mark.O not in line), default=99)
