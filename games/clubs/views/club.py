"""A club's own page, and what members do on it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.clubs import tables
from games.clubs.forms import OwnNameForm
from games.clubs.models import Club, Member
from games.clubs.queries import Room, games_on, listed_member
from games.clubs.refusals import ClubReason
from games.clubs.services import events, meeting, names
from games.clubs.topics import CallTopic, OwnNameTopic, RoomTopic, RosterTopic, TablesTopic
from games.clubs.views.lookup import belongs, club_or_404, followed_club_or_404, may_manage, own_member
from games.http import errors
from games.http.addresses import client_address
from games.http.fields import whole_number
from games.identity import browser, changes
from games.live.topics import Value
from games.models.codes import spell_code
from games.refusals import Reason, Refusal, require
from games.web.links import shared_link

# A page without JavaScript says, as it reloads, where its member had last been called to.
LAST_CALL = "called"


@require_http_methods(["GET", "HEAD", "POST"])
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    club = club_or_404(request, code)
    member = own_member(request, club)
    if request.method == "POST":
        return _answer_a_press(request, club, member)
    if code != club.code:
        return redirect(club)
    if member and member.called_to and request.GET.get(LAST_CALL, member.called_to) != member.called_to:
        return redirect(member.called_to)
    return _page(request, club, member, OwnNameForm())


@require_safe
def by_id(request: HttpRequest, club_id: int) -> HttpResponse:
    """Lead a club's own people to it, from a page that must not give its code away."""
    club = Club.objects.filter(pk=club_id).first()
    if club is None or not belongs(request, club):
        raise Refusal(ClubReason.NOT_IN_THE_CLUB)
    return redirect(club)


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    club = followed_club_or_404(request, code)
    return HttpResponse(RoomTopic(club.code).value_of(club).render())


@require_safe
def own_part(request: HttpRequest, code: str) -> HttpResponse:
    """Answer a member's open page. If the name has left this browser there is no such part, so the page reloads."""
    club = followed_club_or_404(request, code)
    member = own_member(request, club)
    if member is None or OwnNameTopic.of(member).holding != request.GET.get("holding"):
        raise Http404
    return render(request, "clubs/own_part.html", {"club": club, **_about(request, member)})


def _page(request: HttpRequest, club: Club, member: Member | None, form: OwnNameForm) -> HttpResponse:
    context: dict[str, Any] = {"club": club, "form": form, "may_manage": may_manage(request, club)}
    if member:
        context |= _about(request, member) | {"following_call": CallTopic.attend(member)}
    if context["may_manage"]:
        context |= {"link": shared_link(request, club.get_absolute_url()), "code": spell_code(club.code)}
    now = Room(club)
    context["is_new"] = not any(each.is_taken for each in now.members)
    context["following_roster"] = RosterTopic(club.code).following(Value(now.stamp))
    context |= {"room": now, "following_room": RoomTopic(club.code).following(Value(now.stamp))}
    context["tables"] = TablesTopic(club.code).value_of(club).render()
    return render(request, "clubs/club.html", context)


def _about(request: HttpRequest, member: Member) -> dict[str, Any]:
    """Return the context of what a member is told of themselves."""
    topic = OwnNameTopic.of(member)
    context: dict[str, Any] = {"following_name": topic.following(), "holding": topic.holding}
    member.refresh_from_db(fields=["seeking_since", "called_to"])
    context |= {"member": member, "may_give_back": names.may_give_back(member, browser=browser.known_name(request))}
    context["game"] = next(reversed(games_on([member.player_id])), None)
    if member.club.hides_lower_half:
        season = member.club.seasons.latest()
        whole = tables.tables_at(season, tables.stamp_of(season))
        for name, table in (("on_the_ladder", whole.ladder), ("in_the_season", whole.points)):
            context[name] = next((row for row in table if row.line.player_id == member.player_id and row.rank), None)
    return context


def _answer_a_press(request: HttpRequest, club: Club, member: Member | None) -> HttpResponse:
    try:
        has_one_by_account = member and member.player.browser != browser.known_name(request)
        wants_a_name = "take" in request.POST or "name" in request.POST
        require(not (has_one_by_account and wants_a_name), ClubReason.HAS_A_NAME)
        if "take" in request.POST:
            names.take(_named(request, club, "take"), browser=changes.as_holder(request))
        elif "name" in request.POST:
            return _add_own_name(request, club, member)
        elif member is None:
            raise Refusal(ClubReason.NOT_IN_THE_CLUB)
        elif destination := _act(request, member):
            return redirect(destination)
    except Refusal as refusal:
        errors.tell(request, refusal)
    return redirect(club)


def _add_own_name(request: HttpRequest, club: Club, member: Member | None) -> HttpResponse:
    form = OwnNameForm(request.POST)
    try:
        if form.is_valid():
            address = client_address(request)
            names.add_own(club, form.cleaned_data["name"], browser=changes.as_holder(request), address=address)
            return redirect(club)
    except Refusal as refusal:
        if member or refusal.reason is ClubReason.ROSTER_CLOSED:
            raise  # The page will not have the form.
        form.add_error("name", errors.report(refusal.reason)["message"])
    return _page(request, club, member, form)


def _act(request: HttpRequest, member: Member) -> str | None:
    """Do what a member pressed, and return where that leads, if it is away from the club's page."""
    action = request.POST.get("action")
    if "challenge" in request.POST:
        other = _named(request, member.club, "challenge")
        return meeting.challenge(member, other, address=client_address(request)).get_absolute_url()
    if action == "seek":
        called_to = member.called_to
        meeting.seek(member)
        member.refresh_from_db()
        return member.called_to if member.called_to != called_to else None
    if action == "join":
        tournament = events.join_late(member)
        return tournament.get_absolute_url() if tournament else None
    if action == "stop":
        meeting.stop_seeking(member)
    elif action == "give-back":
        names.give_back(member, browser=browser.known_name(request))
        request.session.modified = True  # So that the browser's other tabs follow.
    else:
        require(action == "tie", Reason.MALFORMED)
        require(request.user.is_authenticated, ClubReason.SIGN_IN_TO_TIE)
        names.tie(member, to=browser.people(request)[0])
        messages.success(request, _("This name is now yours wherever you sign in. Its games stay in the club."))
    return None


def _named(request: HttpRequest, club: Club, field: str) -> Member:
    return listed_member(club, whole_number(request.POST[field]))
