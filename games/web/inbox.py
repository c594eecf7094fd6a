"""The list called "Your games", and the count of those that wait for you. Both follow one topic."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zlib import crc32

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.http.fields import whole_number
from games.identity import browser
from games.models import Mode
from games.models.match import UNFINISHED
from games.presenting.inbox import Row, row_for
from games.queries import inbox
from games.queries.matches import load_snapshots, without_scores
from games.services.actor import Actor
from games.web import live

ROWS_IN_VIEW = 5
ROWS_FOLDED = 5
ROWS_ON_A_PAGE = 30
MOST_CONSIDERED = 1000
IDLE_AFTER = {Mode.ONLINE: timedelta(days=7), Mode.COMPUTER: timedelta(days=1), Mode.SAME_SCREEN: timedelta(days=1)}
# A match can end while its player is away, who should come back to see how.
RESULT_IN_VIEW = timedelta(hours=12)
CHECK_SECONDS = 20


class Whose(NamedTuple):
    """The argument of the topic. A match's own page leaves that match out, or each move would fetch the count."""

    player_id: int
    device: str
    except_match: int

    @classmethod
    def read(cls, argument: str) -> "Whose":
        player_id, device, except_match = argument.split(",")
        return cls(int(player_id), device, int(except_match))

    @property
    def interest(self) -> live.Interest:
        subjects = [inbox.player_subject(self.player_id)] if self.player_id else []
        return live.Interest(
            subjects + ([inbox.device_subject(self.device)] if self.device else []), self.except_match
        )


def topic_for(actor: Actor, except_match: int = 0) -> str:
    return f"inbox:{actor.player_id or 0},{actor.device},{except_match}"


def _open_matches(arguments: Collection[str]) -> dict[str, dict[int, int]]:
    """For each argument, the version of each open match."""
    asked = {argument: Whose.read(argument) for argument in arguments}
    players, devices = {each.player_id for each in asked.values()}, {each.device for each in asked.values()} - {""}
    versions = inbox.open_versions(players, devices)
    return {
        argument: {
            match_id: version
            for subject in whose.interest.subjects
            for match_id, version in versions[subject].items()
            if match_id != whose.except_match
        }
        for argument, whose in asked.items()
    }


def _stamp(versions: dict[int, int]) -> str:
    return str(crc32(str(sorted(versions.items())).encode()))


def _stamps(arguments: Collection[str]) -> dict[str, str]:
    return {argument: _stamp(versions) for argument, versions in _open_matches(arguments).items()}


TOPICS = {"inbox": live.TopicKind(_stamps, CHECK_SECONDS, lambda argument: Whose.read(argument).interest)}


def waiting_for(actor: Actor, except_match: int = 0) -> dict[str, Any]:
    """The context of shared/waiting.html. From one waiting game the next is a newer one, so that none is passed by."""
    topic = topic_for(actor, except_match)
    (versions,) = _open_matches([topic.partition(":")[2]]).values()
    rows = _glance(versions, actor)
    waiting = [row for row in rows if row.wants]
    waiting.sort(key=lambda row: (row.snapshot.match.id < except_match, row.snapshot.match.id))
    # The newest, so that one which was put off does not hide those after it.
    challenge = next((row for row in reversed(waiting) if row.wants == "challenge"), None)
    context = {"open": rows, "waiting": waiting, "challenge": challenge, "except_match": except_match}
    return context | {"following": live.following(topic, _stamp(versions))}


def your_games(actor: Actor) -> dict[str, Any]:
    """The context of home/your_games.html. It holds that of shared/waiting.html too."""
    context, now = waiting_for(actor), timezone.now()
    times = dict(inbox.all_games(actor.player_id, actor.device).values_list("match", "active_at")[:MOST_CONSIDERED])
    just_ended = [pk for pk, active_at in times.items() if now - active_at < RESULT_IN_VIEW][:ROWS_IN_VIEW]
    rows = sorted(context["open"], key=lambda row: not row.wants) + _glance(just_ended, actor)
    lively = dict.fromkeys(
        row.snapshot.match.id
        for row in rows
        if row.wants or _is_lively(row, now - times.get(row.snapshot.match.id, now))
    )
    in_order, in_view = list(lively | times), min(len(lively), ROWS_IN_VIEW)
    shown = _whole_rows(in_order[: in_view + ROWS_FOLDED], times, actor)
    return context | {"current": shown[:in_view], "folded": shown[in_view:], "has_more": len(in_order) > len(shown)}


def _is_lively(row: Row, untouched_for: timedelta) -> bool:
    match = row.snapshot.match
    if match.status in UNFINISHED:
        return untouched_for < IDLE_AFTER[Mode(match.mode)]
    return match.mode == Mode.ONLINE and untouched_for < RESULT_IN_VIEW


def _glance(match_ids: Collection[int], actor: Actor) -> list[Row]:
    """Most recent first, and without scores."""
    snapshots = without_scores(sorted(match_ids)[-MOST_CONSIDERED:]) if match_ids else []
    blocked = inbox.blocked_by(actor.player_id) if any(each.game.offer_by for each in snapshots) else ()
    return [row_for(snapshot, actor, blocked) for snapshot in snapshots]


def _whole_rows(match_ids: Iterable[int], times: dict[int, datetime], actor: Actor) -> list[tuple[Row, Any]]:
    """Each with the time of its last action."""
    if not (match_ids := list(match_ids)):
        return []
    snapshots, blocked = {each.match.id: each for each in load_snapshots(match_ids)}, inbox.blocked_by(actor.player_id)
    return [(row_for(snapshots[pk], actor, blocked), times.get(pk)) for pk in match_ids if pk in snapshots]


@require_safe
def all_games_page(request: HttpRequest) -> HttpResponse:
    actor = browser.current_actor(request)
    following = live.following(topic_for(actor))
    games = inbox.all_games(actor.player_id, actor.device).values_list("match", "active_at")
    page = Paginator(games, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    rows = _whole_rows(times := dict(page.object_list), times, actor)
    return render(request, "home/all_games.html", {"following": following, "page": page, "rows": rows})


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    context = waiting_for(browser.current_actor(request), whole_number(request.GET.get("except", "")) or 0)
    return render(request, "shared/waiting.html", context | {"here": request.GET.get("from", "")})
