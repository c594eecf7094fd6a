"""Blocking a player, from their page or from a match, and undoing that."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.http.redirects import next_page
from games.identity import browser
from games.models import Kind, Player
from games.queries.matches import matches_between
from games.queries.people import acquaintances
from games.refusals import Reason, Refusal
from games.services import blocks
from games.web.lookup import match_or_404
from games.web.match import refuse


def block_player(request: HttpRequest, player_id: int) -> HttpResponse:
    """Block or unblock someone, for whoever is playing now or for the browser's person whom the form names."""
    other = get_object_or_404(Player, pk=player_id)
    people = browser.people(request)
    player = next((person for person in people if request.POST.get("by") in (None, str(person.pk))), None)
    if request.method != "POST" or player is None:
        return redirect("home")
    if "unblock" in request.POST:
        blocks.unblock(by=player, blocked=other)
        return redirect(next_page(request))
    # The list of those blocked shows names, and a guest's is not for strangers to look up.
    have_met = matches_between(player.pk, [other.pk]).exists() or player.challenges.filter(creator=other).exists()
    if not (other.kind == Kind.MEMBER or have_met):
        raise Http404
    return _block(request, player, other)


@require_http_methods(["GET", "HEAD", "POST"])
def block_opponent(request: HttpRequest, code: str) -> HttpResponse:
    """Say who the other side of a match is and what a block does, and on a POST block them."""
    snapshot, actor = match_or_404(request, code)
    parties = blocks.parties_to_a_block(snapshot, actor)
    if parties is None:
        return refuse(request, snapshot, Refusal(Reason.CANNOT_BE_BLOCKED))
    player, other = (Player.objects.get(pk=seat.player_id) for seat in parties)
    if request.method == "POST":
        return _block(request, player, other)
    context = {
        "snapshot": snapshot,
        "player": player,
        "other": acquaintances(player, [other])[0],
        "is_blocked": player.blocks.filter(blocked=other).exists(),
        "may_end": snapshot.match.allows.permits("end"),
        "back": next_page(request),
    }
    return render(request, "people/block.html", context)


def _block(request: HttpRequest, player: Player, other: Player) -> HttpResponse:
    blocks.block(by=player, blocked=other)
    (known,) = acquaintances(player, [other])
    messages.info(request, _("%(name)s is blocked. You can undo that on your own page.") % {"name": known.name})
    return redirect(next_page(request))
