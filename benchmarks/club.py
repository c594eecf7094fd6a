"""A club's lesson, in simulated browsers at one address: from "Start a tournament" until everyone is playing."""

import asyncio
import re
import time
from typing import Any

from benchmarks.school import refusals, school
from harness.client import Visitor
from harness.simulated import SimulatedBrowser

PUPILS = 60
SETTLING_SECONDS = 5
POLL_SECONDS = 0.02


async def club() -> dict[str, Any]:
    """Measure how long after the host's press the last pupil has a board, and how long until every clock runs."""
    async with school(PUPILS) as (running, pupils):
        host = Visitor(running.site.port)
        path = _make_club(host)
        names = re.findall(r'name="take" value="(\d+)"', host.request(path).text)
        for pupil, name in zip(pupils, names, strict=True):
            await pupil.visit(path)
            await pupil.visit(path, {"take": name})
        await asyncio.sleep(SETTLING_SECONDS)
        pressed_at = time.time()
        await asyncio.to_thread(host.request, f"{path}start/", {})
        while not all(map(_is_playing, pupils)):
            await asyncio.sleep(POLL_SECONDS)
        playing_at = time.time()
    had_board_at = max(pupil.had_page_at[pupil.page.address] for pupil in pupils)
    seconds = {"all have the board": had_board_at - pressed_at, "all are playing": playing_at - pressed_at}
    return {"club_seconds_until": seconds, "club_refusals": refusals(pupils)}


def _make_club(host: Visitor) -> str:
    form = {"name": "7B", "members": "\n".join(f"Pupil {number}" for number in range(PUPILS))}
    (shown,) = re.findall(r'name="shown" value="(\d+)"', host.request("/clubs/new/", form).text)
    return host.request("/clubs/new/", form | {"shown": shown}).headers["Location"]


def _is_playing(pupil: SimulatedBrowser) -> bool:
    """Return whether a pupil has a running game with a socket, and the server knows that they have it in view."""
    page = pupil.page
    is_seated = page.state.get("status") == "playing" and page.state["marks"]
    return bool(is_seated and page.is_live.is_set() and not page.state.get("isUnseen"))
