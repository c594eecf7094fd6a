"""The list called "Your games", and the count of those that wait for you. Both follow one topic."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import features
from games.http.fields import whole_number
from games.identity import browser
from games.live.core_topics import Inbox
from games.models import Mode
from games.models.match import UNFINISHED
from games.models.names import sharing_a_name
from games.presenting.inbox import Row, row_for
from games.queries import inbox
from games.queries.blocks import KeptApart, blocks_around
from games.queries.matches import load_snapshots, without_scores
from games.services.actor import Actor

ROWS_IN_VIEW = 5
ROWS_FOLDED = 5
ROWS_ON_A_PAGE = 30
MOST_CONSIDERED = 1000
IDLE_AFTER = {Mode.ONLINE: timedelta(days=7), Mode.COMPUTER: timedelta(days=1), Mode.SAME_SCREEN: timedelta(days=1)}
# A match can end while its player is away, who should come back to see how.
RESULT_IN_VIEW = timedelta(hours=12)


class ShownRow(NamedTuple):
    row: Row
    active_at: datetime | None
    note: str
    """HTML that a feature adds."""
    may_block: bool
    has_a_namesake: bool
    """Whether another opponent in the list has this one's name."""


def waiting_for(actor: Actor, except_match: int = 0) -> dict[str, Any]:
    """Return the context of shared/waiting.html."""
    topic = Inbox.of(actor, except_match)
    versions = Inbox.open_matches([topic])[topic]
    rows = _rows_without_scores(versions, actor)
    waiting = [row for row in rows if row.wants]
    # From one waiting game the next is a newer one, so that none is passed by.
    waiting.sort(key=lambda row: (row.snapshot.match.id < except_match, row.snapshot.match.id))
    # The newest, so that one which was put off does not hide those after it.
    challenge = next((row for row in reversed(waiting) if row.wants == "challenge"), None)
    context = {"open": rows, "waiting": waiting, "challenge": challenge, "except_match": except_match}
    context["begun"] = _game_that_has_begun(rows)
    return context | {"following": topic.following(Inbox.value_of(versions))}


def as_seen_from(path: str, waiting: dict[str, Any]) -> dict[str, Any]:
    """Add to that context the page that shows it, and where that page can fetch it again."""
    source = reverse("waiting", query={"except": waiting["except_match"], "from": path})
    return waiting | {"here": path, "source": source}


def _game_that_has_begun(rows: list[Row]) -> Row | None:
    """Return an online game that the viewer has yet to see. One that they must come to in time goes first."""
    begun = [row for row in rows if row.has_just_begun and row.snapshot.match.mode == Mode.ONLINE]
    return max(begun, key=lambda row: row.snapshot.match.is_appointment, default=None)


def your_games(actor: Actor, blocks: KeptApart) -> dict[str, Any]:
    """Return the context of home/your_games.html. It holds that of shared/waiting.html too."""
    context = waiting_for(actor)
    now = timezone.now()
    hidden = blocks.everyone - {*actor.people}
    games = inbox.without_those_against(inbox.all_games(actor.people, actor.devices), hidden)
    facts = games.values_list("match", "active_at", "ending_unseen_by")[:MOST_CONSIDERED]
    times = {pk: active_at for pk, active_at, _ in facts}
    just_ended = [pk for pk, active_at in times.items() if now - active_at < RESULT_IN_VIEW][:ROWS_IN_VIEW]
    lost_on_time = [pk for pk, _, ending_unseen_by in facts if ending_unseen_by]
    rows = context["open"] + _rows_without_scores({*just_ended, *lost_on_time}, actor)
    rows.sort(key=lambda row: (not row.wants, not row.is_unseen))
    lively = dict.fromkeys(
        row.snapshot.match.id
        for row in rows
        if row.wants or row.is_unseen or _is_lively(row, now - times.get(row.snapshot.match.id, now))
    )
    in_order = list(lively | times)
    in_view = min(len(lively), ROWS_IN_VIEW)
    shown = _whole_rows(in_order[: in_view + ROWS_FOLDED], times, actor, blocks)
    return context | {"current": shown[:in_view], "folded": shown[in_view:], "has_more": len(in_order) > len(shown)}


def _is_lively(row: Row, untouched_for: timedelta) -> bool:
    match = row.snapshot.match
    if match.status in UNFINISHED:
        return untouched_for < IDLE_AFTER[Mode(match.mode)]
    return match.mode == Mode.ONLINE and untouched_for < RESULT_IN_VIEW


def _rows_without_scores(match_ids: Collection[int], actor: Actor) -> list[Row]:
    """Return these matches as rows, most recent first. They are cheap, and only for choosing which to show."""
    snapshots = without_scores(sorted(match_ids)[-MOST_CONSIDERED:]) if match_ids else []
    return [row_for(snapshot, actor) for snapshot in snapshots]


def _whole_rows(
    match_ids: Sequence[int], times: dict[int, datetime], actor: Actor, blocks: KeptApart
) -> list[ShownRow]:
    if not match_ids:
        return []
    snapshots = load_snapshots(match_ids)
    rows = {snapshot.match.id: row_for(snapshot, actor) for snapshot in snapshots}
    notes = {pk: note for feature in features.installed for pk, note in feature.row_notes(snapshots).items()}
    opponents = {pk: row.blockable.player_id for pk, row in rows.items() if row.blockable}
    namesakes = sharing_a_name({row.blockable.player_id: row.blockable.name for row in rows.values() if row.blockable})
    return [
        ShownRow(
            rows[pk],
            times.get(pk),
            notes.get(pk, ""),
            may_block=pk in opponents and opponents[pk] not in blocks.blocked,
            has_a_namesake=opponents.get(pk) in namesakes,
        )
        for pk in match_ids
        if pk in rows
    ]


@require_safe
def all_games_page(request: HttpRequest) -> HttpResponse:
    actor = browser.current_actor(request)
    following = Inbox.of(actor).following()
    games = inbox.all_games(actor.people, actor.devices).values_list("match", "active_at")
    page = Paginator(games, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    times = dict(page.object_list)
    rows = _whole_rows(list(times), times, actor, blocks_around(actor.player_id))
    return render(request, "home/all_games.html", {"following": following, "page": page, "rows": rows})


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    context = waiting_for(browser.current_actor(request), whole_number(request.GET.get("except", "")) or 0)
    return render(request, "shared/waiting_parts.html", as_seen_from(request.GET.get("from", ""), context))
