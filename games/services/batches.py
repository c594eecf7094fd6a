"""Saving several actions in one transaction, each with the result that it would have had alone."""

from typing import NamedTuple

from games import database
from games.faults import log_failure
from games.models import Game
from games.queries.snapshot import Snapshot
from games.refusals import BaseReason, Reason, Refusal
from games.services.actions import Action
from games.services.actor import Actor
from games.services.commit import saving
from games.services.play import act

SnapshotOrReason = Snapshot | BaseReason
"""The match after an action, or why the action was refused."""


class Press(NamedTuple):
    cached: Snapshot
    actor: Actor
    action: Action


def save_batch(presses: list[Press]) -> list[SnapshotOrReason]:
    """Save these actions, and return the result of each. It raises only in an outage, having saved nothing."""
    try:
        return _save_together(presses)
    except Exception as error:
        if database.is_outage(error):
            raise
    # One match's fault has undone them all. Each has another go, and answers for itself.
    results: list[SnapshotOrReason] = []
    for press in presses:
        try:
            results += _save_together([press])
        except Exception as error:
            log_failure(f"An action in match {press.cached.match.id}", error)
            if database.is_outage(error):
                break
            results.append(Reason.UNAVAILABLE)
    return results + [Reason.UNAVAILABLE] * (len(presses) - len(results))


def _save_together(presses: list[Press]) -> list[SnapshotOrReason]:
    newest: dict[int, Snapshot] = {}

    def result_of(cached: Snapshot, actor: Actor, action: Action) -> SnapshotOrReason:
        match_id = cached.match.id
        try:
            newest[match_id] = act(match_id=match_id, actor=actor, action=action, cached=newest.get(match_id, cached))
        except Refusal as refusal:
            return refusal.reason
        except Game.DoesNotExist:
            return Reason.MATCH_OVER  # Upkeep has cleared an old invitation.
        return newest[match_id]

    try:
        with saving():
            return [result_of(*press) for press in presses]
    except Refusal as of_the_commit:
        return [of_the_commit.reason] * len(presses)
