"""Vanishing, solved backwards from its lines. A state is the cells of the last six moves or fewer, oldest first."""

from collections import Counter
from functools import cache, lru_cache
from itertools import permutations

from games.engine.noughts import BITS, CELLS_IN, FULL, HAS_LINE, LINES
from games.rules import Cell, Position
from games.rules.variants.vanishing import MARKS_ON_BOARD, MOST_MOVES

State = bytes


def distances(position: Position) -> dict[Cell, int]:
    played = bytes(3 * row + column for row, column in position.moves)
    table, found = _solve(frozenset()), {}
    # A third visit ties. Whoever is winning never comes back to a position, so only these can spoil their way.
    seen = Counter((played[end - MARKS_ON_BOARD : end], end % 2) for end in range(MARKS_ON_BOARD, len(played) + 1))
    spoilers = [(state, parity) for (state, parity), visits in seen.items() if visits > 1 and state in table]
    for row, column in position.legal_moves:
        state = (played + bytes([3 * row + column]))[-MARKS_ON_BOARD:]
        if distance := table.get(state, 0):
            winner = _winner(distance, len(played) + 1)
            ties = frozenset(each for each, parity in spoilers if _winner(table[each], parity) == winner)
            if ties and not _is_unspoiled(state, table, ties):
                distance = _solve(ties).get(state, 0)
        found[row, column] = distance if len(played) + abs(distance) <= MOST_MOVES else 0
    return found


def _is_unspoiled(start: State, table: dict[State, int], ties: frozenset[State]) -> bool:
    """Return whether the winner can keep clear of `ties` and win as quickly. Then there is no need to solve again."""

    @cache
    def holds(state: State) -> bool:
        if state in ties or table[state] == 1:
            return state not in ties
        following = [(state + bytes([cell]))[-MARKS_ON_BOARD:] for cell in range(9) if cell not in state]
        if table[state] > 0:
            return all(map(holds, following))
        return any(table.get(each) == -table[state] - 1 and holds(each) for each in following)

    return holds(start)


def _winner(distance: int, moves_played: int) -> int:
    """Return which player wins, as 0 or 1."""
    return (moves_played + (distance > 0)) % 2


@lru_cache(maxsize=8)
def _solve(ties: frozenset[State]) -> dict[State, int]:
    """Return the distance of the move that led to each state. Those that tie are left out."""
    table = dict.fromkeys(_finished(), 1)
    unrefuted: dict[State, int] = {}
    queue = list(table)
    for state in queue:
        distance = table[state]
        for earlier in _predecessors(state):
            if earlier in table or earlier in ties:
                continue
            if distance > 0:
                table[earlier] = -distance - 1
            else:
                # The queue is in order of distance, so the last reply to be refuted is the one that holds out longest.
                unrefuted[earlier] = unrefuted.get(earlier, 9 - len(earlier)) - 1
                if unrefuted[earlier]:
                    continue
                table[earlier] = -distance + 1
            queue.append(earlier)
    return table


def _finished() -> list[State]:
    states = []
    for line in LINES:
        others = [cell for cell in range(9) if cell not in line]
        for a, b, c in permutations(line):
            states += [bytes([a, x, b, y, c]) for x, y in permutations(others, 2)]
            states += [bytes([w, a, x, b, y, c]) for w, x, y in permutations(others, 3) if not _is_line(w, x, y)]
    return states


def _predecessors(state: State) -> list[State]:
    """Return the states one move earlier. Any in which the game was over are already in the table, and do no harm."""
    rest = state[:-1]
    if len(state) < MARKS_ON_BOARD:
        return [rest] if rest else []
    taken = BITS[state[0]] | BITS[state[1]] | BITS[state[2]] | BITS[state[3]] | BITS[state[4]] | BITS[state[5]]
    vanished = [cell for cell in CELLS_IN[FULL ^ taken] if not _is_line(cell, state[1], state[3])]
    return [rest, *[bytes([cell]) + rest for cell in vanished]]


def _is_line(a: int, b: int, c: int) -> bool:
    return HAS_LINE[BITS[a] | BITS[b] | BITS[c]]
