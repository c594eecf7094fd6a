"""A rough guess at how long a live event takes. Its figures are assumptions, and were not measured."""

SECONDS_A_MOVE = 5
BETWEEN_GAMES = 4
BETWEEN_ROUNDS = 20
# A round lasts as long as its slowest pairing.
SLOWEST_PAIRING = 1.6
USUAL_MOVES = {"ultimate": 50, "vanishing": 16}


def live_seconds(*, rounds: int, games: int, variant: str, size: int) -> int:
    moves = USUAL_MOVES.get(variant) or min(size * size, 3 * size)
    return round(rounds * (games * (moves * SECONDS_A_MOVE * SLOWEST_PAIRING + BETWEEN_GAMES) + BETWEEN_ROUNDS))
