"""Moving the host's role, or a player's place, to another device.

The link names who has it now, so it works once: afterwards that is someone else.
"""

from datetime import timedelta
from http import HTTPStatus

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.identity import browser
from games.refusals import Reason
from games.services.seats import LINK_MINUTES
from games.tournaments import services
from games.tournaments.models import Attendance, Entry, Tournament
from games.web.links import SharedLink, shared_link

_signer = signing.TimestampSigner(salt="handover", sep="~")


def handover_link(request: HttpRequest, tournament: Tournament, entry: Entry | None) -> SharedLink:
    """Without an entry, for the host's role."""
    holder_id = entry.player_id if entry else tournament.host_id
    token = _signer.sign(f"{tournament.pk}.{entry.pk if entry else 0}.{holder_id}")
    return shared_link(request, reverse("take_over", args=[token]))


@require_http_methods(["GET", "HEAD", "POST"])
def take_over(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because chat apps fetch links to preview them."""
    try:
        tournament_id, entry_id, holder_id = map(
            int, _signer.unsign(token, timedelta(minutes=LINK_MINUTES)).split(".")
        )
    except signing.BadSignature:
        tournament_id = entry_id = holder_id = 0
    entry = Entry.objects.filter(pk=entry_id, player=holder_id).exclude(attendance=Attendance.REMOVED).first()
    tournament = entry.tournament if entry else Tournament.objects.filter(pk=tournament_id, host=holder_id).first()
    if tournament is None or (entry_id and entry is None):
        return render(request, "404.html", {"message": Reason.LINK_SPENT.message}, status=HTTPStatus.NOT_FOUND)
    if request.method != "POST":
        return render(request, "tournaments/take_over.html", {"tournament": tournament, "entry": entry})
    if entry:
        player = browser.own_player(request, str(entry))
        services.pass_place(entry, from_id=holder_id, to=player)
    else:
        services.pass_host_role(tournament, from_id=holder_id, to=browser.own_player(request, ""))
    return redirect(tournament)
