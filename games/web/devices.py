"""Continuing a match on another device."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.http import errors
from games.identity import browser, changes
from games.refusals import Refusal
from games.services import links, seats
from games.web.links import shared_link
from games.web.lookup import match_or_404
from games.web.match import form_of_match, refuse
from games.web.match_page import render_match_page
from games.web.single_use import after_using_link, link_spent


@form_of_match
def offer_link(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    try:
        if "take_back" in request.POST:
            seats.take_seat_back(snapshot=snapshot, actor=actor)
            messages.info(request, _("Your seat is on this device only."))
            return redirect("match", snapshot.match.code)
        token = seats.create_seat_link(snapshot=snapshot, actor=actor)
    except Refusal as refusal:
        return refuse(request, snapshot, refusal)
    context = {"link": shared_link(request, reverse("seat", args=[token])), "minutes": links.MINUTES}
    seat_link = render_to_string("match/seat_link.html", context | {"owns_seat": actor.own_marks(snapshot)})
    if errors.wants_json(request):
        return JsonResponse({"html": seat_link})
    return render_match_page(request, snapshot, actor, asking="device", seat_link=seat_link)


@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Offer a link's seat, and on a POST take it. A GET must not, because chat apps fetch links to preview them."""
    seat = seats.find_seat(token)
    if seat is None:
        return link_spent(request)
    if request.method != "POST":
        return render(request, "match/seat.html", {"player": seat.match.name_of(seat.mark), "mark": seat.mark})
    changes.as_device(request)
    snapshot = seats.take_seat(seat=seat, actor=browser.current_actor(request))
    return after_using_link(request, reverse("match", args=[snapshot.match.code]))
