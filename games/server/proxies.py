"""Forwarded headers, believed only from the proxies that the operator trusts."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def as_the_visitor_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope with the visitor's own address and scheme."""
    address, port = scope.get("client") or ("", 0)
    # `serve` does no TLS, so an https site is only ever reached through a proxy that did.
    is_secure = settings.PUBLIC_URL.startswith("https:") or scope.get("scheme") in ("https", "wss")
    if _is_trusted(address):
        # Each proxy appends whom it heard from. Anything left of the first stranger is that stranger's claim.
        for hop in reversed(_header(scope, b"x-forwarded-for")):
            if not _is_address(hop):
                break
            address = hop
            if not _is_trusted(hop):
                break
        if schemes := _header(scope, b"x-forwarded-proto"):
            is_secure = schemes[-1] in ("https", "wss")
    scheme = {"http": "http", "websocket": "ws"}.get(scope["type"], "") + ("s" if is_secure else "")
    return scope | {"client": (address, port), "scheme": scheme}


def _header(scope: dict[str, Any], name: bytes) -> list[str]:
    values = [value for key, value in scope["headers"] if key == name]
    return b" ".join(values).decode("latin-1").replace(",", " ").split()


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_trusted(address: str) -> bool:
    proxies = settings.TRUSTED_PROXIES
    return bool(proxies) and _is_address(address) and any(ip_address(address) in network for network in proxies)
