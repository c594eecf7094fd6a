"""Checks every room against the database. This is why a lost message costs seconds, and nothing more."""

import asyncio
import time

from games.database.threads import for_reads
from games.live import presence
from games.rules import Mark
from games.sockets.handshake import revoked_among
from games.sockets.hub import hub
from games.sockets.room import Room

SWEEP_SECONDS = 2
ROOMS_AT_A_TIME = 400
# An action does not wait for this: its socket's credentials are confirmed first.
CREDENTIALS_SECONDS = 30
BOTH = frozenset(Mark)


async def sweep() -> None:
    rooms = list(hub.rooms.values())
    shares = [rooms[start : start + ROOMS_AT_A_TIME] for start in range(0, len(rooms), ROOMS_AT_A_TIME)] or [[]]
    for share in shares:
        # Spread out, so that a full worker never pauses for long.
        next_at = time.monotonic() + SWEEP_SECONDS / len(shares)
        if occupied := _close_the_empty(share):
            await _check_presence(occupied)
            await hub.compare_with_database(occupied)
            await _check_credentials(occupied)
        await asyncio.sleep(next_at - time.monotonic())


def _close_the_empty(rooms: list[Room]) -> list[Room]:
    """Return the others."""
    for room in rooms:
        if room.is_empty:
            del hub.rooms[room.match_id]
    return [room for room in rooms if not room.is_empty]


async def _check_presence(rooms: list[Room]) -> None:
    await for_reads(presence.seated.renew, [seat for room in rooms for seat in room.seats_held])
    await for_reads(presence.looking.renew, [seat for room in rooms for seat in room.seats_in_view])
    # With both players on this worker there is nothing to ask.
    unsure = [(room, room.connected) for room in rooms if len(room.seats_held) < len(BOTH) or room.connected != BOTH]
    if not unsure:
        return
    present = await for_reads(presence.seated.among, [(room.match_id, mark) for room, _ in unsure for mark in BOTH])
    for room, was_connected in unsure:
        connected = frozenset(mark for mark in BOTH if (room.match_id, mark) in present)
        if room.connected is was_connected and connected != was_connected:
            room.set_connected(connected)
            await room.show_everyone()


async def _check_credentials(rooms: list[Room]) -> None:
    now = time.monotonic()
    players = [player for room in rooms for player in room.players if now - player.confirmed_at > CREDENTIALS_SECONDS]
    if not players:
        return
    revoked = await for_reads(revoked_among, [player.credentials for player in players])
    for player in players:
        if player.credentials in revoked:
            await player.reconnect()
        else:
            player.confirmed_at = now
