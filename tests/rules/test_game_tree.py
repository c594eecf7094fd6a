"""The whole 3×3 game, against the published counts."""

from collections import Counter
from functools import cache

from games.rules import Mark, Position


@cache
def walk():
    """Every game, as counts by winner and by length, and every board that occurs."""
    winners, lengths, boards = Counter(), Counter(), {}
    ways = Counter({Position().board.grid: 1})
    boards[Position().board.grid] = Position()
    while ways:
        layer, ways = ways, Counter()
        for grid, count in layer.items():
            position = boards[grid]
            if position.is_over:
                winners[position.winner] += count
                lengths[len(position.moves)] += count
                continue
            for after in [position.play(*cell) for cell in position.board.cells(None)]:
                boards[after.board.grid] = after
                ways[after.board.grid] += count
    return winners, lengths, boards


def symmetries(grid):
    for _ in range(4):
        grid = tuple(zip(*grid[::-1], strict=True))
        yield grid
        yield grid[::-1]


def test_games_by_winner():
    winners, _, _ = walk()
    assert winners == {Mark.X: 131_184, Mark.O: 77_904, None: 46_080}
    assert winners.total() == 255_168


def test_games_by_length():
    _, lengths, _ = walk()
    assert lengths == {5: 1_440, 6: 5_328, 7: 47_952, 8: 72_576, 9: 127_872}


def test_positions():
    _, _, boards = walk()
    assert len(boards) == 5_478
    assert len({frozenset(symmetries(grid)) for grid in boards}) == 765


def test_final_boards():
    _, _, boards = walk()
    finals = Counter(position.winner for position in boards.values() if position.is_over)
    assert finals == {Mark.X: 626, Mark.O: 316, None: 16}
