"""The lessons' words and positions. tests/puzzles/test_lessons.py holds each of their claims to a solver.

The learner is always X. Moves are written as `games.rules.notation` has them.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Variant
from games.puzzles.exercises import Exercise, WholeGame, position_after

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words


class Lesson(NamedTuple):
    slug: str
    title: "Words"
    sentence: "Words"
    exercises: tuple[Exercise, ...]

    def is_finished(self, solved: Collection[str]) -> bool:
        return all(exercise.id in solved for exercise in self.exercises)


def _alike(slug: str, answers: dict[str, str], **words: "Words") -> tuple[Exercise, ...]:
    """Make exercises that share their words, from the moves of each position and its answers."""
    return tuple(
        Exercise(f"{slug}-{number}", position_after(moves), answers[moves], **words)
        for number, moves in enumerate(answers, 1)
    )


WIN = Lesson(
    "win",
    _("Take a win"),
    _("If you have two in a row and the third cell is free, take it."),
    _alike(
        "win",
        {"aabaabcc": "ac", "bbabacbc": "ca", "abaabbba": "cb"},
        task=_("Find the move that wins."),
        when_right=_("Three in a row wins the game."),
        when_wrong=_("That is not three in a row."),
    ),
)
BLOCK = Lesson(
    "block",
    _("Block a line"),
    _("If you cannot win now, and O has two in a row, take the third cell before O does."),
    _alike(
        "block",
        {"bbaaccac": "ab", "aabbabac": "ca", "bbaccacc": "bc"},
        task=_("Stop O from winning."),
        when_right=_("Now O cannot finish that line."),
        when_wrong=_("That lets O make three in a row."),
    ),
)
FORK = Lesson(
    "fork",
    _("Make a fork"),
    _("A fork is one move that gives you two ways to win, and O can block only one."),
    _alike(
        "fork",
        {"aaabbbcc": "baca", "abcbbabc": "aa", "aabbccac": "ca"},
        task=_("Find a fork."),
        when_right=_("O can block one of these lines, and you win with the other."),
        when_wrong=_("That does not give you two ways to win."),
    ),
)
STOP_A_FORK = Lesson(
    "stop",
    _("Stop a fork"),
    _("If O has one cell for a fork, take it, and if O has more, make O block you in some other cell."),
    _alike(
        "stop",
        {"abbbba": "aaacca", "aabbcc": "abbabccb", "bbaacc": "acca"},
        task=_("O is about to make a fork. Stop it."),
        when_right=_("O cannot force a win now."),
        when_wrong=_("Now O has a fork, and you can block only one line."),
    ),
)
_O_CAN_WIN = _("After that, O can force a win.")
OPENINGS = Lesson(
    "openings",
    _("Answer each opening"),
    _("If O starts in the centre, take a corner, and otherwise take the centre."),
    (
        Exercise(
            "openings-1",
            position_after("bb"),
            "aaaccacc",
            task=_("O has started in the centre."),
            when_right=_("Every corner is safe here, and no edge is."),
            when_wrong=_O_CAN_WIN,
        ),
        Exercise(
            "openings-2",
            position_after("aa"),
            "bb",
            task=_("O has started in a corner."),
            when_right=_("The centre is the only safe answer to a corner."),
            when_wrong=_O_CAN_WIN,
        ),
        Exercise(
            "openings-3",
            position_after("ab"),
            "bbaaaccb",
            task=_("O has started on an edge."),
            when_right=_("The centre is safe. So are the two corners beside O, and the edge across from it."),
            when_wrong=_O_CAN_WIN,
        ),
    ),
)
_HELD = _("A tie. Nobody can do better against Best.")
HOLD = Lesson(
    "hold",
    _("Hold Best to a tie"),
    _("Best never makes a mistake, and if you make none either, the game is a tie."),
    (
        WholeGame("hold-1", position_after(""), "", _("Play a whole game. You go first."), _HELD, _O_CAN_WIN),
        WholeGame("hold-2", position_after("bb"), "", _("Play a whole game. You go second."), _HELD, _O_CAN_WIN),
        WholeGame("hold-3", position_after("cc"), "", _("Play a whole game. You go second."), _HELD, _O_CAN_WIN),
    ),
)

ULTIMATE = Lesson(
    "ultimate",
    Variant.ULTIMATE.label,
    _("Each move picks the small board for the next, and three small boards in a row win."),
    (
        Exercise(
            "ultimate-1",
            position_after("eeff", "ultimate"),
            "gg",
            task=_("Play in the framed board, so that O must answer in the top left board."),
            when_right=_("The top left cell of any small board sends O to the top left board."),
            when_wrong=_("The frame shows where that sends O."),
        ),
        Exercise(
            "ultimate-2",
            position_after("gdcbifhgebfe", "ultimate"),
            "he",
            task=_("Win the framed board."),
            when_right=_("Three in a row wins a small board, and nobody plays in it again."),
            when_wrong=_("That is not three in a row."),
        ),
        Exercise(
            "ultimate-3",
            position_after("eeffhieifhgdabbeefeheddaaccigibhiibb", "ultimate"),
            "aa",
            task=_("O has sent you to a board that is won, so you may play in any open one. Win the game."),
            when_right=_("Three small boards in a row win the game."),
            when_wrong=_("That does not give you three small boards in a row."),
        ),
    ),
)
VANISHING = Lesson(
    "vanishing",
    Variant.VANISHING.label,
    _("You keep only three marks, so your oldest vanishes as you play a fourth."),
    (
        Exercise(
            "vanishing-1",
            position_after("bbabaacccacb", "vanishing"),
            "ba",
            task=_("Find the move that wins."),
            when_right=_("Your oldest mark has gone, and the line did not need it."),
            when_wrong=_("Your oldest mark has gone, and there is no line."),
        ),
        Exercise(
            "vanishing-2",
            position_after("cacccbabbcaa", "vanishing"),
            "ac",
            task=_("O seems to have two ways to win. Block the real one."),
            when_right=_("The other line needs O's oldest mark, which goes as O plays."),
            when_wrong=_("That lets O make three in a row."),
        ),
        Exercise(
            "vanishing-3",
            position_after("bbcacbabbabc", "vanishing"),
            "aa",
            task=_("Make a line whose last cell has O's oldest mark."),
            when_right=_("O cannot block a cell that has a mark. That mark goes as O plays, and then you win there."),
            when_wrong=_("That gives you no win on your next move."),
        ),
    ),
)
MISERE = Lesson(
    "misere",
    Variant.MISERE.label,
    _("Whoever makes three in a row loses."),
    (
        Exercise(
            "misere-1",
            position_after("bbaccbbaccaa", "misere"),
            "bc",
            task=_("Find the only move that does not lose."),
            when_right=_("Each of the other cells would have given you three in a row."),
            when_wrong=_("That is three in a row, which loses."),
        ),
        Exercise(
            "misere-2",
            position_after("ccacbacabcaa", "misere"),
            "cb",
            task=_("Leave O no safe cell."),
            when_right=_("O has to move, and either cell gives O three in a row."),
            when_wrong=_("That does not leave O stuck."),
        ),
        Exercise(
            "misere-3",
            position_after("", "misere"),
            "bb",
            task=_("Only one first move is safe. Which?"),
            when_right=_("Start in the centre, and then always play straight across the centre from O's last move."),
            when_wrong=_O_CAN_WIN,
        ),
    ),
)

STEPS = (WIN, BLOCK, FORK, STOP_A_FORK, OPENINGS, HOLD)
OF_VARIANTS = (ULTIMATE, VANISHING, MISERE)
BY_SLUG = {lesson.slug: lesson for lesson in (*STEPS, *OF_VARIANTS)}
