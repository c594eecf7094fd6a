"""The whole page of a match. Its live parts come from games.presenting."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.identity import browser
from games.live import presence, visitors
from games.live.score_topics import MatchRatings
from games.models import Kind, Match, Mode, Status
from games.models.codes import spell_code
from games.presenting import RenderedMatch, fragments, render_match
from games.presenting.controls import other_levels
from games.presenting.looks import LOOKS
from games.presenting.times import ms_until
from games.queries.people import acquaintances
from games.queries.snapshot import Snapshot
from games.rules import Cell, Mark
from games.services.actor import Actor
from games.services.blocks import parties_to_a_block
from games.sources import ANYONE
from games.web import account_offer, finding
from games.web.forms import JoinForm, name_to_offer
from games.web.links import shared_link

# For how long someone looks for an opponent before the computer is offered.
ALONE_BEFORE_OFFER = timedelta(seconds=15)
REFRESH_SECONDS = 3


def render_for(snapshot: Snapshot, actor: Actor, *, is_in_view: bool = True) -> RenderedMatch:
    """Render a match for one viewer, and note them as present. That is how a page without a socket stays so."""
    marks = actor.marks_in(snapshot)
    if is_in_view:
        presence.looking.renew([(snapshot.match.id, mark) for mark in marks])
    return render_match(snapshot, marks, presence.attend(snapshot.match.id, marks))


def render_match_page(
    request: HttpRequest, snapshot: Snapshot, actor: Actor, *, hint: Cell | None = None, **extra: Any
) -> HttpResponse:
    """Render the whole page. In `extra`, `asking` names a dialog to open, for a browser without scripts."""
    match = snapshot.match
    marks = actor.marks_in(snapshot)
    rendered = render_for(snapshot, actor)
    asked = request.GET.get("ask", "")
    url = reverse("match", args=[match.code])
    context: dict[str, Any] = {
        "snapshot": snapshot,
        "match": match,
        "edition": settings.EDITION,
        "match_url": url,
        "state": rendered.state,
        "parts": rendered.parts,
        "rows": rendered.board.with_hint(hint).table_rows(rendered.facts.get("leads", "")),
        "look": LOOKS[match.terms.variant],
        "marks": marks,
        "may_rematch": match.allows.permits("rematch"),
        "shows_finding": finding.is_shown_in(snapshot),
        "finding": finding.ask_for_line(snapshot).html,
        "other_levels": other_levels(snapshot.level) if snapshot.level else (),
        "owns_seat": actor.own_marks(snapshot),
        "link": shared_link(request, url),
        "is_invited": actor.holds(snapshot.invited),
        "block_button": fragments.block_button(match.code) if _may_block(snapshot, actor) else "",
        "reactions": fragments.reactions() if match.mode == Mode.ONLINE else "",
        "waits_for_a_person": marks and match.mode == Mode.ONLINE and not _has_personas(snapshot),
        "code": spell_code(match.code),
        "asking": asked if asked in rendered.questions else "",
    }
    if marks:
        visitors.note_visit(request)  # Without JavaScript, asking for the page again is all that it does.
    if match.mode == Mode.ONLINE and any(seat.kind == Kind.MEMBER for seat in snapshot.people):
        topic = MatchRatings(match.id)
        context["ratings"] = topic.read_all([topic])[topic].render()
    context |= account_offer.for_page(request, snapshot)
    if match.status == Status.WAITING and marks:
        context |= _hosts_context(Match.objects.get(pk=match.id))
    elif match.status == Status.WAITING:
        player = browser.current_player(request)
        context |= {"player": player, "host": snapshot.x or snapshot.o}
        context["join_form"] = JoinForm.offered_to(player)
        context["greeted"] = (
            snapshot.invited if context["is_invited"] else not snapshot.invited and name_to_offer(player)
        )
    if snapshot.is_challenge and context["is_invited"]:
        challenge = Match.objects.select_related("creator", "invited").get(pk=match.id)
        context["challenger"] = challenge.invited and acquaintances(challenge.invited, [challenge.creator])[0]
    if request.user.is_authenticated and not marks:
        seated = [seat.player_id for seat in snapshot.people]
        context["waiting_guest"] = next((guest for guest in browser.guests(request) if guest.pk in seated), None)
    context |= extra
    context["refreshes"] = _waits_for_someone_else(snapshot, marks) and not context["asking"]
    context["refresh_seconds"] = REFRESH_SECONDS if context["refreshes"] else _seconds_until_judged(snapshot)
    context["must_report"] = actor.must_report(snapshot) and request.GET.get("seen") != str(snapshot.game.number)
    return render(request, "match/match.html", context)


def _has_personas(snapshot: Snapshot) -> bool:
    """Return whether personas play a match. They get no alerts, and are not blocked."""
    return any(seat.kind == Kind.PERSONA for seat in snapshot.people)


def _may_block(snapshot: Snapshot, actor: Actor) -> bool:
    """Return whether the viewer has an opponent whom they could block, or will have once someone joins."""
    awaits_one = snapshot.match.status == Status.WAITING and actor.own_marks(snapshot)
    return bool(awaits_one or parties_to_a_block(snapshot, actor)) and not _has_personas(snapshot)


def _hosts_context(invitation: Match) -> dict[str, Any]:
    context: dict[str, Any] = {"is_listed": invitation.listed}
    if invitation.source == ANYONE.name:
        context["ms_until_offer"] = ms_until(invitation.created_at + ALONE_BEFORE_OFFER)
    return context


def _seconds_until_judged(snapshot: Snapshot) -> int | None:
    """Return when a running clock will have ended the game, which a page without JavaScript must then show."""
    ms_left = ms_until(snapshot.game.deadline)
    return None if ms_left is None else ms_left // 1000 + settings.CLOCK_GRACE.seconds + REFRESH_SECONDS


def _waits_for_someone_else(snapshot: Snapshot, marks: tuple[Mark, ...]) -> bool:
    """Return whether the next step is another's. A page without JavaScript then keeps reloading itself."""
    offer_by = snapshot.game.offer_by
    if snapshot.match.status == Status.WAITING:
        return bool(marks)
    if len(marks) == 2 or (offer_by and marks and offer_by not in marks):
        return False
    if snapshot.is_running:
        return snapshot.mover not in marks or bool(offer_by or snapshot.awaited)
    if marks and snapshot.match.allows.permits("next"):
        return bool(offer_by)
    return snapshot.is_between_games
