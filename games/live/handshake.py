"""Whether a socket is being opened by one of the site's own pages."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest

from games.faults import log_fault
from games.http.middleware.malformed import is_malformed
from games.http.middleware.setup_faults import explain_origin


def is_same_origin(request: HttpRequest) -> bool:
    """Compare Origin with Host. Channels' own validator ignores the port, and by default accepts anything."""
    origin = request.headers.get("Origin", "").lower()
    try:
        if is_malformed(request):
            return False
        host = request.get_host().lower()
        return origin == settings.PUBLIC_URL if settings.PUBLIC_URL else urlsplit(origin).netloc == host
    except (DisallowedHost, ValueError):
        return False


def log_other_origin(request: HttpRequest) -> None:
    """Tell the operator why a handshake was refused, since a browser cannot. Its page carries on by polling."""
    with suppress(DisallowedHost):
        if "Origin" in request.headers and (advice := explain_origin(request)):
            log_fault(advice)
