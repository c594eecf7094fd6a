"""What an operator can correct. Totals follow from games, so each of these fixes them all."""

from django.db import transaction
from django.db.models import Q

from games import features
from games.models import Ending, Game, Match, Player, User
from games.models.game import NO_RESULT
from games.models.match import UNFINISHED
from games.queries.matches import matches_concerning, newest_games
from games.refusals import Reason, require
from games.rules import Mark
from games.services import counting, players
from games.services.commit import still_shown, touch, touch_matches
from games.services.matches import close_match, close_matches_of


def void_game(game: Game) -> None:
    _revise(game, {"voided": True})


def restore_game(game: Game) -> None:
    _revise(game, {"voided": False})


def correct_result(game: Game, *, winner: Mark | None) -> None:
    """Name another winner, or None for a tie. The moves are kept."""
    _revise(game, {"winner": winner.value if winner else ""}, ending=Ending.ADJUDICATED)


def end_match(match: Match) -> None:
    require(match.status in UNFINISHED, Reason.MATCH_OVER)
    close_match(match.pk)


def rename_player(player: Player, *, name: str) -> None:
    require(player.has_own_name, Reason.NOT_A_PERSON)
    require(name != player.name, Reason.ALREADY_SO)
    require(not (player.user_id and User.objects.is_name_taken(name, other_than=player.user_id)), Reason.NAME_TAKEN)
    players.rename(player=player, name=name)
    counting.note_correction()


@transaction.atomic
def set_suspended(player: Player, *, suspended: bool) -> None:
    """Suspend a player, or lift that. One who is suspended cannot play, is not ranked, and has their matches ended."""
    require(player.has_own_name, Reason.NOT_A_PERSON)
    require(player.suspended != suspended, Reason.ALREADY_SO)
    touch_matches(matches_concerning(player.pk))
    player.suspended = suspended
    player.save(update_fields=["suspended"])
    counting.note_correction()
    players.tell_features_of(player)
    if suspended:
        close_matches_of(player)


@transaction.atomic
def _revise(game: Game, change: dict[str, object], **with_it: object) -> None:
    # The pair's other matches show their all-time record.
    pair = [game.match.player_x_id, game.match.player_o_id]
    theirs = Match.objects.filter(player_x__in=pair, player_o__in=pair)
    touch(newest_games().filter(still_shown() | Q(match=game.match_id), match__in=theirs))
    row = Game.objects.filter(pk=game.pk).exclude(ending__in=NO_RESULT)
    require(row.exists(), Reason.NO_RESULT)
    require(row.exclude(**change).update(**change, **with_it, is_counted=False), Reason.ALREADY_SO)
    counting.note_correction()
    transaction.on_commit(lambda: _tell_features_of(game.match), robust=True)


def _tell_features_of(match: Match) -> None:
    for feature in features.installed:
        feature.follow_correction(match)
