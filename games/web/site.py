"""The operator's own words, for every page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.models import SiteProfile

_last_read = SiteProfile()


def site_profile() -> SiteProfile:
    """Read for each page, so that every worker follows a change at once."""
    global _last_read
    _last_read = SiteProfile.objects.filter(pk=1).first() or SiteProfile()
    return _last_read


def last_known_profile() -> SiteProfile:
    """Return the profile as it was last read, for an error page, which cannot count on the database."""
    return _last_read


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "site_profile": SimpleLazyObject(site_profile),
        "cookie_prefix": settings.COOKIE_PREFIX,
    }
