"""Joining and closing matches."""

from django.db import transaction
from django.db.models import QuerySet

from games import features
from games.faults import isolated
from games.models import Match, Player, Status
from games.models.match import UNFINISHED
from games.models.ruling import Ruling
from games.queries.matches import matches_concerning
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.services import transitions
from games.services.actor import Actor
from games.services.blocks import require_no_block
from games.services.commit import change, touch_matches


def join_match(*, match_id: int, player: Player, actor: Actor) -> Snapshot:
    """Take the free seat. Someone who already has a seat keeps that one."""

    def decide(snapshot: Snapshot) -> Snapshot:
        if actor.marks_in(snapshot):
            return snapshot
        require(not player.suspended, Reason.SUSPENDED)
        require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
        require(snapshot.match.status == Status.WAITING, Reason.SEAT_TAKEN)
        require(snapshot.invited is None or snapshot.invited.player_id == player.pk, Reason.NOT_INVITED)
        require_no_block(player.pk, snapshot.match.creator_id, Reason.SEAT_CLOSED, browser=actor.browser)
        return snapshot.with_status(Status.PLAYING)

    def sit_down(snapshot: Snapshot) -> None:
        Match.objects.filter(pk=match_id).update(**{"player_o" if snapshot.x else "player_x": player})
        transaction.on_commit(lambda: _tell_features_of(snapshot), robust=True)  # They take locks of their own.

    return change(match_id, decide, write_more=sit_down)


def _tell_features_of(joined: Snapshot) -> None:
    for feature in features.installed:
        feature.follow_join(joined)


def close_match(match_id: int) -> Snapshot:
    return change(match_id, transitions.close_match)


def rule_on_match(match_id: int, ruling: Ruling) -> None:
    """End a match wherever it stands, with this result."""
    change(match_id, lambda snapshot: transitions.close_match(snapshot).with_match(ruling=ruling))


@transaction.atomic
def detach(matches: QuerySet[Match]) -> None:
    """Have these matches no longer lead back to where they came from, which is being deleted."""
    touch_matches(matches)
    matches.update(source_key="")


def set_aliases(match_id: int, *, x: str, o: str) -> None:
    """Have a match show these names in place of its players' own. An empty one shows their own again."""
    match = Match.objects.filter(pk=match_id)
    with transaction.atomic():
        touch_matches(match)
        match.update(alias_x=x, alias_o=o)


def close_matches_of(player: Player) -> None:
    """End a player's matches once the current transaction is over, one at a time, so that others can move between."""

    def close() -> None:
        unfinished = matches_concerning(player.pk).filter(status__in=UNFINISHED)
        for match_id in list(unfinished.values_list("pk", flat=True)):
            with isolated("Closing", match_id):
                close_match(match_id)

    transaction.on_commit(close, robust=True)  # Upkeep closes any that this could not.
