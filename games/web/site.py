"""The operator's own words, for every page."""

from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from games.database.prepared import prepared
from games.models import SiteProfile

_last_read = SiteProfile()


def site_profile() -> SiteProfile:
    """Read for each page, so that every worker follows a change at once."""
    global _last_read
    _last_read = _profile.first(1) or SiteProfile()
    return _last_read


@prepared
def _profile(pk: int) -> QuerySet[SiteProfile]:
    return SiteProfile.objects.filter(pk=pk)


def last_known_profile() -> SiteProfile:
    """Return the profile as it was last read, for an error page, which cannot count on the database."""
    return _last_read


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "site_profile": cache(site_profile),  # A template calls it, if it needs it.
        "cookie_prefix": settings.COOKIE_PREFIX,
    }
