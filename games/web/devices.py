"""Continuing a match on another device."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.rules import Mark
from games.services import seats
from games.web import identity
from games.web.links import shared_link
from games.web.lookup import match_or_404


@require_POST
def offer_link(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    token = seats.create_seat_link(snapshot=snapshot, actor=actor)
    link = shared_link(request, reverse("seat", args=[token]))
    return render(request, "match/device.html", {"match": snapshot.match, "link": link, "minutes": seats.LINK_MINUTES})


@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because chat apps fetch links to preview them."""
    link = seats.find_seat_link(token)
    if link and request.method != "POST":
        return render(request, "match/seat.html", {"player": link.match.player(Mark(link.mark)), "mark": link.mark})
    if link and seats.use_seat_link(link=link, actor=identity.current_actor(request)):
        identity.grant_seat(request, link.match_id, Mark(link.mark))
        return redirect(link.match)
    message = _("This link has expired or has been used. Make a new one on the first device.")
    return render(request, "404.html", {"message": message}, status=HTTPStatus.NOT_FOUND)
