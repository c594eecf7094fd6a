"""Links that are meant to be opened on another device."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.http.addresses import addresses_for_others, http_url, is_private, is_this_machine

CHOSEN_ADDRESS = "address"


class SharedLink(NamedTuple):
    origin: str
    path: str
    other_addresses: Sequence[str] = ()
    """Those of this machine that the link could name instead."""

    @property
    def url(self) -> str:
        return self.origin + self.path

    @property
    def caveat(self) -> str:
        host = urlsplit(self.url).hostname or ""
        if is_this_machine(host) and settings.IN_OUR_IMAGE:
            return _("This link works on this computer only. Open the site by its address on your network instead.")
        if is_this_machine(host):
            return _("This link works on this computer only, because the site is not open to a network.")
        return _("This link works on this network only.") if is_private(host) else ""

    @property
    def could_be_tunnelled(self) -> bool:
        return not settings.PUBLIC_URL

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.url)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    """Draw a link. That takes longer than the rest of a page, and a whole school may ask for the same one."""
    # make_qr, because make may give a Micro QR, which phones do not read.
    return mark_safe(segno.make_qr(url).svg_inline(omitsize=True, border=4, svgclass=None, lineclass=None))


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    if settings.PUBLIC_URL:
        return SharedLink(settings.PUBLIC_URL, path)
    here = urlsplit(request.build_absolute_uri(path))
    # With https on localhost, a proxy is in between, and the server's own port is no way in.
    if is_this_machine(here.hostname or "") and not request.is_secure() and (found := addresses_for_others()):
        chosen = _chosen_among(found, request)
        address, *others = sorted(found, key=lambda each: each != chosen)
        return SharedLink(http_url(address, int(request.get_port())), path, others)
    return SharedLink(f"{here.scheme}://{here.netloc}", path)


def _chosen_among(addresses: Sequence[str], request: HttpRequest) -> str | None:
    """Return the address that this request asks for, and remember it; or else the one that was remembered."""
    asked = request.GET.get(CHOSEN_ADDRESS)
    if asked not in addresses:
        return request.session.get(CHOSEN_ADDRESS)
    if request.session.keys():  # A visit never makes a session.
        request.session[CHOSEN_ADDRESS] = asked
    return asked


def reaching_further(request: HttpRequest) -> HttpResponse:
    if settings.PUBLIC_URL:
        return redirect("home")
    return render(request, "site/further.html", {"port": request.get_port()})


@login_not_required
def without_punctuation(request: HttpRequest, path: str) -> HttpResponse:
    """Redirect past a bracket or a full stop, which chat apps often take for part of a link."""
    return redirect(f"/{path}")
