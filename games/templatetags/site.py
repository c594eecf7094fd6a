import re
from zlib import crc32

from django import template
from django.conf import settings
from django.utils import translation

from games.models import SiteProfile
from games.web.site import last_known_profile

register = template.Library()


@register.filter
def or_last_known(profile: SiteProfile | str) -> SiteProfile:
    """A page that is rendered without its request has no profile in its context."""
    return profile or last_known_profile()  # type: ignore[return-value]


@register.filter
def as_link(contact: str) -> str:
    """Where a contact leads, if it is nothing but a web or mail address."""
    if re.fullmatch(r"https?://\S+", contact):
        return contact
    if re.fullmatch(r"www\.\S+", contact):
        return f"https://{contact}"
    return f"mailto:{contact}" if re.fullmatch(r"[\w.+-]+@[\w.-]+", contact) else ""


@register.simple_tag
def edition() -> str:
    return str(settings.EDITION)


@register.simple_tag
def manifest_url(profile: SiteProfile) -> str:
    """Return an address that changes with the manifest, so that a browser need not ask for it on every page."""
    return f"/manifest.webmanifest?edition={settings.EDITION}-{crc32(str(profile).encode())}"


@register.inclusion_tag("shared/languages.html", takes_context=True)
def language_choices(context: template.Context) -> dict[str, object]:
    request = context.get("request")
    here = request.get_full_path() if request else "/"
    return {"languages": settings.LANGUAGES, "current": translation.get_language(), "here": here}
