import re
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.identity import browser
from games.live.core_topics import Announcement
from games.live.topics import digest
from games.models import SiteProfile
from games.presenting.announcement import render_announcement
from games.queries.site import last_known_profile
from games.templatetags.cached import include_cached

register = template.Library()

# Stands in for the page's address in the links to other languages, which are otherwise the same on every page.
HERE = "this-page"


@register.filter
def or_last_known(profile: SiteProfile | str) -> SiteProfile:
    """Return the profile, or the last one known if the page is rendered without its request."""
    return profile or last_known_profile()  # type: ignore[return-value]


@register.filter
def as_link(contact: str) -> str:
    """Return where a contact leads, if it is nothing but a web or mail address."""
    if re.fullmatch(r"https?://\S+", contact):
        return contact
    if re.fullmatch(r"www\.\S+", contact):
        return f"https://{contact}"
    return f"mailto:{contact}" if re.fullmatch(r"[\w.+-]+@[\w.-]+", contact) else ""


@register.simple_tag(takes_context=True)
def site_links(context: template.Context) -> SafeString:
    """Link to the scores, and to a member's account or a guest's own page. An error page may have no request."""
    request = context.get("request")
    player = browser.current_player(request) if request and hasattr(request, "user") else None
    pattern = include_cached("shared/site_links.html", kind=player and player.kind)
    return format_html(pattern, name=player)


@register.simple_tag(takes_context=True)
def announcement(context: template.Context, profile: SiteProfile) -> str:
    """Show the announcement, and follow it if the page may open a socket. One without its request is in trouble."""
    text = profile.announcement
    may_follow = "request" in context and not context.get("is_shut_out")
    return Announcement().render(text) if may_follow else render_announcement(text)


@register.simple_tag
def edition() -> str:
    return str(settings.EDITION)


@register.simple_tag
def manifest_url(site_name: str) -> str:
    """Return an address that changes with the manifest, so that a browser need not ask for it on every page."""
    return reverse("manifest", query={"edition": f"{settings.EDITION}-{digest(site_name)}"})


@register.simple_tag(takes_context=True)
def language_choices(context: template.Context) -> SafeString:
    request = context.get("request")
    here = request.get_full_path() if request else "/"
    pattern = include_cached("shared/languages.html", languages=tuple(settings.LANGUAGES), here=HERE)
    return SafeString(pattern.replace(HERE, quote(here)))
