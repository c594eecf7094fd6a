from typing import Any

from django import template

from games.identity import browser
from games.web import inbox

register = template.Library()


@register.inclusion_tag("shared/waiting.html", takes_context=True)
def games_waiting(context: template.Context, except_match: int = 0) -> dict[str, Any]:
    """Nothing for a newcomer, nor on an error page that is rendered without its request."""
    request = context.get("request")
    if request and context.get("your_games"):  # The home page has worked it out already.
        return dict(context["your_games"]) | {"here": "/"}
    actor = browser.current_actor(request) if hasattr(request, "user") and request else None
    if not (request and actor and (actor.people or actor.devices)):
        return {}
    return inbox.waiting_for(actor, except_match) | {"here": request.path}
