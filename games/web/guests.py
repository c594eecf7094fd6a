"""A guest's games on a computer that others use too."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.http.redirects import next_page
from games.identity import browser
from games.models import Match, Player, User
from games.queries.history import finished_games
from games.services import accounts, seats


def guest_with_games(request: HttpRequest) -> Player | None:
    guest = browser.current_guest(request)
    theirs = Match.objects.filter(Q(player_x=guest) | Q(player_o=guest) | Q(creator=guest))
    return guest if guest and theirs.exists() else None


@login_required
def claim_games(request: HttpRequest) -> HttpResponse:
    """Ask whoever has signed in whether the games played here are theirs."""
    guest = guest_with_games(request)
    if guest and request.method != "POST":
        return render(request, "accounts/claim.html", {"guest": guest, "games": finished_games(guest).count()})
    if guest and "claim" in request.POST:
        against_the_account = accounts.adopt_guest(user=cast(User, request.user), guest=guest)
        browser.guest_becomes_member(request)
        for match_id, mark in against_the_account.items():
            seats.lend_seat(match_id=match_id, mark=mark, device=browser.as_device(request))
    return redirect(next_page(request))


def start_afresh(request: HttpRequest) -> HttpResponse:
    guest = None if request.user.is_authenticated else browser.current_guest(request)
    if guest and request.method != "POST":
        return render(request, "accounts/afresh.html", {"guest": guest})
    if guest:
        browser.start_afresh(request)
    return redirect(next_page(request))
