"""What an operator can correct. Totals are derived from games, so each of these fixes them all."""

from django.db import transaction

from games.models import Ending, Game, Match, Player
from games.models.game import NO_RESULT
from games.models.match import UNFINISHED
from games.queries.matches import matches_of
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services import players
from games.services.commit import touch
from games.services.guards import require
from games.services.matches import close_match, close_matches_of, refresh_matches
from games.services.refusals import Reason


def void_game(game: Game) -> None:
    _revise(game, voided=True)


def restore_game(game: Game) -> None:
    _revise(game, voided=False)


def correct_result(game: Game, *, winner: Mark | None) -> None:
    """Name another winner, or None for a tie. The moves are kept."""
    _revise(game, winner=winner.value if winner else "", ending=Ending.ADJUDICATED)


def end_match(match: Match) -> None:
    require(match.status in UNFINISHED, Reason.MATCH_OVER)
    close_match(match.pk)


def rename_player(player: Player, *, name: str) -> None:
    _require_person(player)
    players.rename(player=player, name=name)


@transaction.atomic
def set_suspended(player: Player, *, suspended: bool) -> None:
    """A suspended player cannot play and is left out of the standings. Their running matches end."""
    _require_person(player)
    require(player.suspended != suspended, Reason.ALREADY_SO)
    player.suspended = suspended
    player.save(update_fields=["suspended"])
    if suspended:
        close_matches_of(player)
    refresh_matches(matches_of(player.pk))


def _require_person(player: Player) -> None:
    require(player.is_person, Reason.NOT_A_PERSON)


@transaction.atomic
def _revise(game: Game, **columns: object) -> None:
    def write(snapshot: Snapshot) -> None:
        row = Game.objects.filter(pk=game.pk).exclude(ending__in=NO_RESULT)
        require(row.exists(), Reason.NO_RESULT)
        require(row.exclude(**columns).update(**columns), Reason.ALREADY_SO)

    snapshot = touch(game.match_id, write)
    # The pair's other matches show their all-time record.
    if snapshot.x and snapshot.o:
        pair = matches_of(snapshot.x.player_id) & matches_of(snapshot.o.player_id)
        refresh_matches(pair.exclude(pk=game.match_id))
