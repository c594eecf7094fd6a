LONGER_THAN_ANY_GAME = 1000


def merit(distance: int) -> int:
    """Return a number that is highest for the quickest win, and lowest for the quickest loss."""
    if distance == 0:
        return 0
    return (LONGER_THAN_ANY_GAME if distance > 0 else -LONGER_THAN_ANY_GAME) - distance


def one_move_earlier(reply: int) -> int:
    """Return the distance of a move whose best reply has this one."""
    if reply == 0:
        return 0
    return -reply - 1 if reply > 0 else -reply + 1
