"""The lessons' words and positions. tests/puzzles/test_lessons.py holds each of their claims to a solver.

The learner is always X. Moves are written as `games.rules.notation` has them.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Variant
from games.puzzles.exercises import Exercise, OneMove, WholeGame, x_to_play_after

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
        OneMove(f"{slug}-{number}", x_to_play_after(moves), answers[moves], **words)
        for number, moves in enumerate(answers, 1)
    )


WIN = Lesson(
    "win",
    _("Take a win"),
    _("If you have two marks in a line and its other cell is free, take it."),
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
    _("If you cannot win now, and O has two marks in a line, take its other cell before O does."),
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
    _("If O has just one cell for a fork, take it; if not, get two in a line that O must block somewhere else."),
    _alike(
        "stop",
        {"abbbba": "aaacca", "aabbcc": "abbabccb", "bbaacc": "acca"},
        task=_("O is about to make a fork. Stop it."),
        when_right=_("Now O has no time or no room for a fork."),
        when_wrong=_("Now O has a fork, and you can block only one line."),
    ),
)
_O_CAN_WIN = _("Now O can win, whatever you do.")
OPENINGS = Lesson(
    "openings",
    _("Answer each opening"),
    _("Make your first move in the centre, whoever starts, or in a corner if O has the centre."),
    (
        OneMove(
            "openings-1",
            x_to_play_after("bb"),
            "aaaccacc",
            task=_("O has started in the centre."),
            when_right=_("Every corner is safe here, and no edge is."),
            when_wrong=_O_CAN_WIN,
        ),
        OneMove(
            "openings-2",
            x_to_play_after("aa"),
            "bb",
            task=_("O has started in a corner."),
            when_right=_("The centre is the only safe answer to a corner."),
            when_wrong=_O_CAN_WIN,
        ),
        OneMove(
            "openings-3",
            x_to_play_after("ab"),
            "bbaaaccb",
            task=_("O has started on an edge."),
            when_right=_("The centre is safe. So are the two corners beside O, and the edge across from it."),
            when_wrong=_O_CAN_WIN,
        ),
    ),
)
_TIE_OR_NOT = {"when_right": _("A tie. Nobody can do better against Best."), "when_wrong": _O_CAN_WIN}
HOLD = Lesson(
    "hold",
    _("Hold Best to a tie"),
    _("Best, the strongest computer, makes no mistakes, and if you make none either, the game is a tie."),
    (
        WholeGame("hold-1", x_to_play_after(""), task=_("Play a whole game. You go first."), **_TIE_OR_NOT),
        WholeGame("hold-2", x_to_play_after("bb"), task=_("Play a whole game. You go second."), **_TIE_OR_NOT),
        WholeGame("hold-3", x_to_play_after("cc"), task=_("Play a whole game. You go second."), **_TIE_OR_NOT),
    ),
)

ULTIMATE = Lesson(
    "ultimate",
    Variant.ULTIMATE.label,
    _("Each move picks the small board for the next, and three small boards in a row win."),
    (
        OneMove(
            "ultimate-1",
            x_to_play_after("eeff", "ultimate"),
            "gg",
            task=_("Play in the framed board, so that O must answer in the top left board."),
            when_right=_("The top left cell of any small board sends O to the top left board."),
            when_wrong=_("The frame shows where that sends O."),
        ),
        OneMove(
            "ultimate-2",
            x_to_play_after("gdcbifhgebfe", "ultimate"),
            "he",
            task=_("Win the framed board."),
            when_right=_("Three in a row wins a small board, and nobody plays in it again."),
            when_wrong=_("That is not three in a row."),
        ),
        OneMove(
            "ultimate-3",
            x_to_play_after("eeffhieifhgdabbeefeheddaaccigibhiibb", "ultimate"),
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
        OneMove(
            "vanishing-1",
            x_to_play_after("bbabaacccacb", "vanishing"),
            "ba",
            task=_("Find the move that wins."),
            when_right=_("Your oldest mark has gone, and the line did not need it."),
            when_wrong=_("Your oldest mark has gone, and there is no line."),
        ),
        OneMove(
            "vanishing-2",
            x_to_play_after("cacccbabbcaa", "vanishing"),
            "ac",
            task=_("O seems to have two ways to win. Block the real one."),
            when_right=_("The other line needs O's oldest mark, which goes as O plays."),
            when_wrong=_("That lets O make three in a row."),
        ),
        OneMove(
            "vanishing-3",
            x_to_play_after("bbcacbabbabc", "vanishing"),
            "aa",
            task=_("Put two of your marks in a line with the O that has the number 1."),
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
        OneMove(
            "misere-1",
            x_to_play_after("bbaccbbaccaa", "misere"),
            "bc",
            task=_("Find the only move that does not lose."),
            when_right=_("Each of the other cells would have given you three in a row."),
            when_wrong=_("That is three in a row, which loses."),
        ),
        OneMove(
            "misere-2",
            x_to_play_after("ccacbacabcaa", "misere"),
            "cb",
            task=_("Leave O no safe cell."),
            when_right=_("O has to move, and either cell gives O three in a row."),
            when_wrong=_("That does not leave O stuck."),
        ),
        OneMove(
            "misere-3",
            x_to_play_after("", "misere"),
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
