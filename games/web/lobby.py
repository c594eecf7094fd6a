"""The list of open games."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.identity import browser
from games.models import Match
from games.queries.matches import listed_invitations
from games.services.actor import Actor
from games.services.strangers import is_hosted_by, with_present_host

OPEN_GAMES_SHOWN = 30


@require_safe
def open_games(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_open_games(open_invitations(), browser.current_actor(request)))


def open_invitations() -> list[Match]:
    return with_present_host(listed_invitations())[:OPEN_GAMES_SHOWN]


def render_open_games(invitations: list[Match], actor: Actor) -> str:
    own = [match for match in invitations if is_hosted_by(match, actor)]
    return render_to_string("home/open_games.html", {"matches": invitations, "own": own})
