"""A worker's rooms: opening and closing them, and reading one again when it has fallen behind the database."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from games.database import OUTAGE_ERRORS
from games.database.threads import DatabaseThread
from games.faults import isolated
from games.live.bus import Bus, session_digest
from games.live.messages import RoomClosed, RoomOpened
from games.live.room import Room, Viewer
from games.queries.matches import load_snapshots, versions_of
from games.queries.snapshot import Snapshot
from games.rules import Mark

RELOADS_AT_A_TIME = 50


class Hub:
    def __init__(self, bus: Bus, reads: DatabaseThread) -> None:
        self.rooms: dict[int, Room] = {}
        """By match id."""
        self.has_reloads = asyncio.Event()
        self._bus = bus
        self._reads = reads
        self._by_session: dict[str, set[Viewer]] = defaultdict(set)
        self._outdated: set[Room] = set()
        self._just_opened: list[Room] = []

    def watchers_of(self, match_id: int) -> int:
        return len(self.rooms[match_id].watchers) if match_id in self.rooms else 0

    def enter(self, viewer: Viewer, snapshot: Snapshot, connected: frozenset[Mark]) -> Room:
        """Put a viewer in a match's room. `snapshot` and `connected` are what was read for them as they came."""
        room = self.rooms.get(snapshot.match.id) or self._open(snapshot)
        # An equal version may still bring news of the pair's games in other matches.
        if snapshot != room.snapshot and snapshot.version >= room.snapshot.version:
            room.replace(snapshot)
        room.set_connected(connected if room.is_empty else connected | room.connected)
        room.add(viewer)
        for key in viewer.credentials.keys:
            self._by_session[session_digest(key)].add(viewer)
        return room

    def leave(self, viewer: Viewer, room: Room) -> None:
        """Take a viewer out. The room and their presence are left to the sweep, so that a reload disturbs nothing."""
        room.remove(viewer)
        for key in viewer.credentials.keys:
            digest = session_digest(key)
            self._by_session[digest].discard(viewer)
            if not self._by_session[digest]:
                del self._by_session[digest]

    def close(self, room: Room) -> None:
        del self.rooms[room.match_id]
        if room.peers:
            self._bus.send(RoomClosed(room.match_id))

    async def reconnect_session(self, digest: str) -> None:
        for viewer in tuple(self._by_session.get(digest, ())):
            await viewer.reconnect()

    def mark_outdated(self, rooms: Iterable[Room]) -> None:
        self._outdated.update(rooms)
        if self._outdated:
            self.has_reloads.set()

    async def compare_with_database(self, rooms: list[Room]) -> None:
        """Mark those of these rooms as outdated that have missed a change."""
        held = {room: room.snapshot for room in rooms}
        versions = await self._reads.run(versions_of, [snapshot.game.id for snapshot in held.values()])
        behind = [
            room
            for room, snapshot in held.items()
            if room.snapshot is snapshot and versions.get(snapshot.game.id) != snapshot.version
        ]
        self.mark_outdated(behind)
        for room in behind:
            self._bus.send(RoomOpened(room.match_id))  # The worker that made the change may never have heard.

    async def reload_outdated(self) -> None:
        """Read the outdated rooms again, and show them. If that fails, the sweep will find them again."""
        if just_opened := self._just_opened:
            self._just_opened = []
            await self.compare_with_database(just_opened)
        while some := list(islice(self._outdated, RELOADS_AT_A_TIME)):
            self._outdated.difference_update(some)
            await self._reload(some)

    def _open(self, snapshot: Snapshot) -> Room:
        room = self.rooms[snapshot.match.id] = Room(snapshot)
        self._bus.send(RoomOpened(room.match_id))
        # Something may have been published between the first read and now.
        self._just_opened.append(room)
        self.has_reloads.set()
        return room

    async def _reload(self, rooms: list[Room]) -> None:
        held = {room.match_id: (room, room.snapshot) for room in rooms}
        for stored in await self._reads.run(_load_what_can_be, list(held)):
            room, before = held[stored.match.id]
            if room.snapshot is before:
                room.replace(stored)  # The database is right even when it is older, as after a restore.
            else:
                room.update(stored)
            await room.show_everyone()


def _load_what_can_be(match_ids: list[int]) -> list[Snapshot]:
    """Load these matches, leaving out any that is broken. If one spoils the lot, each half has another go."""
    if len(match_ids) == 1:
        with isolated("Reloading", match_ids[0]):
            return load_snapshots(match_ids)
        return []
    try:
        return load_snapshots(match_ids)
    except OUTAGE_ERRORS:
        raise
    except Exception:
        return _load_what_can_be(match_ids[::2]) + _load_what_can_be(match_ids[1::2])
