from typing import Any

from django import template

from games.identity import browser
from games.web import inbox

register = template.Library()

WORKED_OUT = "games.waiting"


@register.inclusion_tag("shared/waiting.html", takes_context=True)
def games_waiting(context: template.Context, except_match: int = 0) -> dict[str, Any]:
    """Show the count of waiting games, but not to a newcomer, or on an error page that has no request."""
    request = context.get("request")
    if request and context.get("your_games"):  # The home page has worked it out already.
        return inbox.as_seen_from("/", context["your_games"])
    actor = browser.current_actor(request) if hasattr(request, "user") and request else None
    if not (request and actor and (actor.people or actor.devices)):
        return {}
    waiting = request.META[WORKED_OUT] = inbox.as_seen_from(request.path, inbox.waiting_for(actor, except_match))
    return waiting


@register.inclusion_tag("shared/challenged.html", takes_context=True)
def challenge_card(context: template.Context) -> dict[str, Any]:
    """Show the newest challenge among the games that `games_waiting` found, earlier in the page."""
    request = context.get("request")
    return dict(request.META.get(WORKED_OUT, {})) if request else {}
