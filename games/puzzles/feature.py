from collections.abc import Mapping

from django.db.models import QuerySet

from games import features
from games.belongings import Belonging
from games.models import Player
from games.puzzles.models import Attempt, Outcome


class Attempts(Belonging):
    references = ["puzzles.Attempt.player"]

    def merge(self, guest: Player, into: Player) -> None:
        """Move a guest's attempts. Where both have tried one puzzle, only one attempt can stay."""
        own = {(attempt.puzzle, attempt.day): attempt for attempt in Attempt.objects.filter(player=into)}
        beaten = [
            min(attempt, double, key=_merit).pk
            for attempt in Attempt.objects.filter(player=guest)
            if (double := own.get((attempt.puzzle, attempt.day)))
        ]
        Attempt.objects.filter(pk__in=beaten).delete()
        Attempt.objects.filter(player=guest).update(player=into)

    def erase(self, selves: QuerySet[Player]) -> None:
        Attempt.objects.filter(player__in=selves).delete()


@features.register
class Puzzles(features.Feature):
    belongings = [Attempts()]

    def page_parts(self) -> Mapping[str, str]:
        return {
            "home cards": "puzzles/on_home.html",
            "player lists": "puzzles/on_player.html",
            "about rules": "puzzles/about_rules.html",
            "while waiting": "puzzles/while_waiting.html",
        }


def _merit(attempt: Attempt) -> tuple[bool, bool, int, bool]:
    """Rank attempts at one puzzle. An unsolved one keeps what counts against it: a solution seen, misses and hints."""
    if attempt.outcome == Outcome.SOLVED:
        return True, False, -attempt.misses, not attempt.had_hint
    return False, attempt.outcome == Outcome.SHOWN, attempt.misses, attempt.had_hint
