"""What a press does to an attempt."""

from copy import copy

from django.db import IntegrityError, transaction
from limits import RateLimitItemPerMinute

from games.limits import Rate
from games.models import Player
from games.puzzles.models import Attempt, Hint, Outcome
from games.puzzles.problem import Line, Problem
from games.puzzles.puzzle import Puzzle
from games.puzzles.refusals import PuzzleReason
from games.refusals import Reason, Refusal, require
from games.rules import Cell
from games.services.actions import Action
from games.services.transitions import position_after

NEW_ATTEMPTS = Rate("PUZZLES_PER_MINUTE", RateLimitItemPerMinute)
CHANGING = ("path", "hint", "shows_solution", "version", "outcome", "misses", "had_hint")


def apply_action(attempt: Attempt, problem: Problem, action: Action) -> Attempt:
    """Return what an action makes of an attempt, without saving it, or refuse.

    An action names the version that its page showed, so a second press or a second tab changes nothing.
    """
    require(action.turn_token == attempt.version, PuzzleReason.MOVED_ON)
    line = Line.along(problem, attempt.path)
    changed = copy(attempt)
    changed.version += 1
    if action.name == "retry" or (action.cell and not line.is_right):
        _try_again(changed, line)
    elif action.cell:
        _move(changed, line, action.cell)
    elif action.name == "hint":
        _hint(changed, line)
    elif action.name == "solution" and isinstance(problem, Puzzle):
        _show_next_step(changed, line)
    elif action.name == "previous" and attempt.shows_solution:
        changed.path = line.path[:-2] or line.path  # The solution begins with its first move on the board.
    else:
        raise Refusal(Reason.MALFORMED)
    return changed


def require_room(attempt: Attempt, *, address: str) -> None:
    """Count an attempt that is about to be saved, if it is new."""
    require(attempt.pk or NEW_ATTEMPTS.spend(address), PuzzleReason.TOO_MANY_PUZZLES)


def save(changed: Attempt, player: Player) -> None:
    """Save what `apply_action` returned, unless another change to it came first."""
    require(not player.suspended, Reason.SUSPENDED)
    if changed.pk:
        unchanged = Attempt.objects.filter(pk=changed.pk, version=changed.version - 1)
        require(unchanged.update(**{field: getattr(changed, field) for field in CHANGING}), PuzzleReason.MOVED_ON)
        return
    changed.player = player
    try:
        with transaction.atomic():
            changed.save()
    except IntegrityError:
        raise Refusal(PuzzleReason.MOVED_ON) from None


def _move(attempt: Attempt, line: Line, cell: Cell) -> None:
    require(not (line.is_solved or attempt.shows_solution), PuzzleReason.NOTHING_TO_PLAY)
    position_after(line.position, cell)  # An illegal move is refused, and is no try.
    reached = line.after(cell)
    attempt.path = reached.path
    if reached.is_right:
        attempt.hint = Hint.NONE
    if attempt.outcome:
        return
    if reached.is_solved:
        attempt.outcome = Outcome.SOLVED
    elif not reached.is_right:
        attempt.misses += 1


def _try_again(attempt: Attempt, line: Line) -> None:
    """Take back a wrong move, or start from the beginning once there is no move to find."""
    if not line.is_right:
        attempt.path = line.path[:-2]
    elif line.is_solved or attempt.shows_solution:
        attempt.path = ""
        attempt.hint = Hint.NONE
        attempt.shows_solution = False


def _hint(attempt: Attempt, line: Line) -> None:
    require(not (line.is_solved or attempt.shows_solution), PuzzleReason.NOTHING_TO_PLAY)
    if not line.is_right:
        attempt.path = line.path[:-2]
    attempt.hint = Hint.AREA if attempt.hint == Hint.NONE else Hint.CELL
    if not attempt.outcome:
        attempt.had_hint = True


def _show_next_step(attempt: Attempt, line: Line) -> None:
    require(not line.is_solved, PuzzleReason.NOTHING_TO_PLAY)
    if not line.is_right:
        line = Line.along(line.problem, line.path[:-2])
    attempt.path = line.after(line.right_moves[0]).path
    attempt.shows_solution = True
    attempt.outcome = attempt.outcome or Outcome.SHOWN
