"""Handing a shared device to the next person."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.http import errors
from games.http.redirects import next_page
from games.identity import browser, changes
from games.identity.naming import namesake_among
from games.refusals import Refusal
from games.web.forms import JoinForm


def hand_over(request: HttpRequest) -> HttpResponse:
    """Make whoever has the typed name the one playing now. Unlike a name at home, it never renames the last person."""
    form = JoinForm(request.POST)
    if request.method != "POST" or request.user.is_authenticated:
        return redirect(next_page(request))
    if not form.is_valid():
        messages.error(request, str(form.errors["name"][0]))
        return redirect(next_page(request))
    name = form.cleaned_data["name"]
    try:
        guest = namesake_among(browser.guests(request), name) or changes.add_guest(request, name)
        changes.choose(request, guest)
    except Refusal as refusal:
        errors.tell(request, refusal)
    return redirect(next_page(request))
