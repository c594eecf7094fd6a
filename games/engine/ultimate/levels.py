import random
from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.ultimate.search import WIN, Search, cell_of
from games.rules import Cell, Position

DEPTHS = {"easy": 1, "medium": 1, "hard": 3, "best": 81}
# How often a level plays anywhere at all, unless it can win the game.
WANDERS = {"easy": 0.8, "medium": 0.25}
# Lets the first move vary, among those that look nearly as good as the best.
OPENING_NOISE = 0.02


def choose(position: Position, level: str, rng: random.Random, deadline: Deadline) -> Cell:
    search = Search(position, deadline)
    moves = sorted(rng.sample(search.moves, len(search.moves)), key=lambda move: -round(move[0], 6))
    if moves[0][0] >= WIN or len(moves) == 1:
        return cell_of(moves[0])
    if rng.random() < WANDERS.get(level, 0):
        return cell_of(rng.choice(moves))
    bonus = {cell_of(move): 0 if position.moves else rng.uniform(0, OPENING_NOISE) for move in moves}
    free_cells = position.size**2 - len(position.moves)
    with suppress(OutOfTime):
        # Twice the free cells, since the search looks less far along the lines that it doubts.
        for depth in range(2, min(DEPTHS[level], 2 * free_cells) + 1):
            best, leader = -2 * WIN, moves[0]
            for move in list(moves):
                extra = bonus[cell_of(move)]
                if (score := search.score(move, depth, best - extra) + extra) > best:
                    best = score
                    moves.insert(0, moves.pop(moves.index(move)))
            if best <= -WIN / 2:
                return cell_of(leader)  # All is lost, and this one was the last to be found out.
            if best >= WIN / 2:
                break
    return cell_of(moves[0])
