"""Checks every room against the database. This is why a lost message costs seconds, and nothing more."""

import time
from math import ceil

from games.database.threads import DatabaseThread
from games.identity.credentials import revoked_among
from games.live import presence
from games.live.hub import Hub
from games.live.presence import SeatId
from games.live.room import Room
from games.live.timings import Timings
from games.rules import Mark

# A round of all the rooms is spread out, so that a full worker never pauses for long.
ROOMS_AT_A_TIME = 400
BOTH = frozenset(Mark)


class Sweep:
    def __init__(self, hub: Hub, reads: DatabaseThread, timings: Timings) -> None:
        self._hub = hub
        self._reads = reads
        self._timings = timings
        self._unchecked: list[Room] = []
        self._round_ends_at = 0.0

    async def check_some(self) -> None:
        """Check the next rooms of this round, or begin a new round."""
        if not self._unchecked:
            self._unchecked = list(self._hub.rooms.values())
            self._round_ends_at = time.monotonic() + self._timings.sweep
        rooms = self._unchecked[:ROOMS_AT_A_TIME]
        del self._unchecked[:ROOMS_AT_A_TIME]
        if occupied := self._close_the_empty(rooms):
            await self._check_presence(occupied)
            await self._hub.compare_with_database(occupied)
            await self._check_credentials(occupied)

    def seconds_to_next(self) -> float:
        """Return this step's share of the time that the round has left."""
        pauses_left = 1 + ceil(len(self._unchecked) / ROOMS_AT_A_TIME)
        return max(0, self._round_ends_at - time.monotonic()) / pauses_left

    def _close_the_empty(self, rooms: list[Room]) -> list[Room]:
        """Close the rooms that everyone has left, and return the others."""
        occupied = []
        for room in rooms:
            if room.is_empty:
                self._hub.close(room)
            else:
                occupied.append(room)
        return occupied

    async def _check_presence(self, rooms: list[Room]) -> None:
        """Renew this worker's players, and show each room who has come or gone elsewhere."""
        held = [seat for room in rooms for seat in room.seats_held]
        in_view = [seat for room in rooms for seat in room.seats_in_view]
        # With both players on this worker there is nothing to ask.
        unsure = {room: room.connected for room in rooms if len(room.seats_held) < len(BOTH) or room.connected != BOTH}
        asked = [(room.match_id, mark) for room in unsure for mark in BOTH]
        present = await self._reads.run(_renew_and_ask, held, in_view, asked)
        for room, was_connected in unsure.items():
            connected = frozenset(mark for mark in BOTH if (room.match_id, mark) in present)
            if room.connected is was_connected and connected != was_connected:
                room.set_connected(connected)
                await room.show_everyone()

    async def _check_credentials(self, rooms: list[Room]) -> None:
        """Close the sockets whose session has ended. An action does not wait for this, and has its own check."""
        now = time.monotonic()
        trusted_since = now - self._timings.trust_to_stay
        players = [player for room in rooms for player in room.players if player.confirmed_at < trusted_since]
        if not players:
            return
        revoked = await self._reads.run(revoked_among, [player.credentials for player in players])
        for player in players:
            if player.credentials in revoked:
                await player.reconnect()
            else:
                player.confirmed_at = now


def _renew_and_ask(held: list[SeatId], in_view: list[SeatId], asked: list[SeatId]) -> set[SeatId]:
    presence.seated.renew(held)
    presence.looking.renew(in_view)
    return presence.seated.among(asked)
