"""Healing a page that was left open across an upgrade. Its script is old, so only its HTML can reload it."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings

_REFRESH = '<meta http-equiv="refresh" content="0">'
RELOAD = f'<p id="connection">{_REFRESH}</p>'
RELOAD_FOLLOWER = f'<p id="reconnecting">{_REFRESH}</p>'
RELOAD_HOME = f'<div id="open-games">{_REFRESH}</div>'


def is_outdated(query: Mapping[str, Any]) -> bool:
    return bool(query.get("edition") != settings.EDITION)


def for_outdated_page(update: dict[str, Any]) -> dict[str, Any]:
    if not (state := update.get("state")):
        return update
    # Version 1.0.0's names, so that its pages still play in a browser that blocks refreshes.
    old_names = {"turn": state["turnToken"], "offer": state["offerToken"]}
    return update | {"state": state | old_names, "html": update["html"] + RELOAD}
