"""A worker's rooms, and its one listener on the channel layer."""

import asyncio
from collections.abc import Iterable
from itertools import islice
from typing import Any

from games.database import OUTAGE_ERRORS
from games.database.threads import for_reads
from games.faults import isolated, log_failure
from games.live.bus import published_messages, session_digest
from games.queries.matches import load_snapshots, versions_of
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.sockets.room import Room, Viewer
from games.sockets.topics import topics

RELOADS_AT_A_TIME = 50


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._by_session: dict[str, set[Viewer]] = {}
        self._outdated: set[Room] = set()
        self._unchecked: list[Room] = []
        self._has_work = asyncio.Event()

    def watchers_of(self, match_id: int) -> int:
        return len(self.rooms[match_id].watchers) if match_id in self.rooms else 0

    def enter(self, viewer: Viewer, snapshot: Snapshot) -> Room:
        room = self.rooms.setdefault(snapshot.match.id, Room(snapshot))
        # An equal version may still bring news of the pair's games in other matches.
        if snapshot != room.snapshot and snapshot.version >= room.snapshot.version:
            room.replace(snapshot)
        room.add(viewer)
        if key := viewer.credentials.session_key:
            self._by_session.setdefault(session_digest(key), set()).add(viewer)
        return room

    async def welcome(self, viewer: Viewer, room: Room, connected: frozenset[Mark]) -> None:
        is_new = len(room.players) + len(room.watchers) == 1
        room.set_connected(connected if is_new else connected | room.connected)
        await room.show(viewer)
        await room.show_everyone()
        if is_new:
            # For whatever was published between the first read and the room's opening.
            self._unchecked.append(room)
            self._has_work.set()

    def leave(self, viewer: Viewer, room: Room) -> None:
        """The room and the seat's lease are left to the sweep, so that a reload disturbs nothing."""
        room.remove(viewer)
        if key := viewer.credentials.session_key:
            digest = session_digest(key)
            self._by_session[digest].discard(viewer)
            if not self._by_session[digest]:
                del self._by_session[digest]

    async def compare_with_database(self, rooms: list[Room]) -> None:
        held = [room.snapshot for room in rooms]
        versions = await for_reads(versions_of, [snapshot.game.id for snapshot in held])
        self._mark_outdated(
            room
            for room, snapshot in zip(rooms, held, strict=True)
            if room.snapshot is snapshot and versions.get(snapshot.game.id) != snapshot.version
        )

    async def reload_outdated(self) -> None:
        await self._has_work.wait()
        unchecked, self._unchecked = self._unchecked, []
        if unchecked:
            await self.compare_with_database(unchecked)
        held = {room.match_id: (room, room.snapshot) for room in islice(self._outdated, RELOADS_AT_A_TIME)}
        # If this fails, the sweep will find them again.
        self._outdated.difference_update(room for room, _ in held.values())
        if not (self._outdated or self._unchecked):
            self._has_work.clear()
        for stored in await for_reads(_load_what_can_be, list(held)) if held else ():
            room, snapshot = held[stored.match.id]
            # The database is right even when it is older, as after a restore.
            (room.replace if room.snapshot is snapshot else room.update)(stored)
            await room.show_everyone()

    async def listen(self) -> None:
        async for message in published_messages():
            try:
                await self._dispatch(message)
            except Exception as error:
                log_failure("Handling a message from a worker", error)

    async def _dispatch(self, message: dict[str, Any]) -> None:
        kind, room = message["type"], self.rooms.get(message.get("match", 0))
        topics.doubt(message.get("subjects", ()), message.get("match"))
        if kind == "session.ended":
            for viewer in tuple(self._by_session.get(message["session"], ())):
                await viewer.reconnect()
        elif kind == "seat.reacted" and room:
            await room.tell_everyone({"reaction": message["reaction"], "mark": message["mark"]})
        elif kind == "matches.touched":
            self._mark_outdated(filter(None, map(self.rooms.get, message["matches"])))
        elif kind == "seat.arrived" and room:
            room.set_connected(room.connected | {Mark(message["mark"])})
            await room.show_everyone()
        elif kind == "match.changed" and room and message["version"] > room.snapshot.version:
            room.replace(Snapshot.from_data(message["snapshot"]))
            await room.show_everyone()

    def _mark_outdated(self, rooms: Iterable[Room]) -> None:
        self._outdated.update(rooms)
        if self._outdated:
            self._has_work.set()


def _load_what_can_be(match_ids: list[int]) -> list[Snapshot]:
    """If one match spoils the lot, each half has another go."""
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


hub = Hub()
