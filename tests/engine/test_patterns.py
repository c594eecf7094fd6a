import random

import pytest

from games.engine.patterns import scene as scenes
from games.engine.patterns.scene import Scene
from games.engine.patterns.shapes import FIVE, FORK, FOUR, FOUR_AND_THREE
from games.rules import Position
from tests.engine.test_strength import random_position


def winning_cells(board, mark):
    return [cell for cell in board.cells(None) if board.place(*cell, mark).lines_through(*cell)]


@pytest.mark.parametrize(("size", "length", "free"), [(4, 3, 11), (6, 4, 22), (7, 5, 22), (8, 6, 20)])
def test_the_threat_in_each_cell_is_what_the_rules_say(size, length, free):
    rng, seen = random.Random(size), set()
    for _ in range(12):
        position = random_position(rng, size, length, free)
        board, mark = position.board, position.turn
        threats, wins = Scene.of(board, mark).mine, winning_cells(board, mark)
        for row, column in board.cells(None):
            threat = threats[row * size + column]
            seen.add(threat)
            assert (threat == FIVE) == ((row, column) in wins)
            if not wins:
                made = len(winning_cells(board.place(row, column, mark), mark))
                assert min(made, 2) == {FOUR: 1, FOUR_AND_THREE: 1, FORK: 2}.get(threat, 0), (board, row, column)
    assert {FIVE, FORK} <= seen


def test_playing_on_a_scene_gives_what_starting_afresh_would_and_its_tables_stay_capped(monkeypatch):
    monkeypatch.setattr(scenes, "MAX_LINES_REMEMBERED", 50)
    position = Position(15, 5)
    scene = Scene.of(position.board, position.turn)
    for cell in random.Random(1).sample(range(225), 60):
        position, scene = position.play(*divmod(cell, 15)), scene.play(cell)
        assert scene.planes == Scene.of(position.board, position.turn).planes
    assert sum(map(len, scene.grid.lines)) <= 50
