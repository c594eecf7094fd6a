"""A worker's rooms, and its one listener on the channel layer."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from games.live.computers import computers
from games.live.database import for_chores
from games.live.handshake import revoked_among
from games.live.room import Room, Viewer
from games.models import Game
from games.queries.matches import load_snapshot, versions_of
from games.queries.snapshot import Snapshot
from games.realtime import presence
from games.realtime.publishing import EVERY_WORKER, LAYER_TIMEOUT, channel_layer, match_group, session_digest
from games.rules import Mark

SWEEP_SECONDS = 2
ROOMS_AT_A_TIME = 200


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._channel: str | None = None
        self._by_session: dict[str, set[Viewer]] = {}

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

    async def welcome(self, viewer: Viewer, room: Room) -> None:
        marks, is_new = viewer.actor.marks_in(room.snapshot), not room.is_subscribed
        if is_new:
            await self._subscribe(room)
            # Whatever was published between the first read and the subscription.
            await self._catch_up([room])
        if marks or is_new:
            room.set_connected(await for_chores(presence.attend, room.match_id, marks))
        await room.show(viewer)
        await room.show_everyone()

    def leave(self, viewer: Viewer, room: Room) -> None:
        """The room and the seat's lease are left to the sweep, so that a reload disturbs nothing."""
        room.remove(viewer)
        if key := viewer.credentials.session_key:
            digest = session_digest(key)
            self._by_session[digest].discard(viewer)
            if not self._by_session[digest]:
                del self._by_session[digest]

    async def listen(self) -> None:
        layer = channel_layer()
        if self._channel is None:
            self._channel = await layer.new_channel()
        await layer.group_add(EVERY_WORKER, self._channel)
        while True:
            await self._dispatch(await layer.receive(self._channel))

    async def sweep(self) -> None:
        """Check every room against the database. This is why a lost message costs seconds, and nothing more."""
        rooms = list(self.rooms.values())
        batches = [rooms[start : start + ROOMS_AT_A_TIME] for start in range(0, len(rooms), ROOMS_AT_A_TIME)]
        for batch in batches or [[]]:
            # Spread out, so that a full worker never pauses for long.
            pause = asyncio.create_task(asyncio.sleep(SWEEP_SECONDS / max(len(batches), 1)))
            await self._sweep(batch)
            await pause

    async def _sweep(self, batch: Sequence[Room]) -> None:
        for room in batch:
            if not (room.players or room.watchers):
                await self._close(room)
        rooms = [room for room in batch if room.players or room.watchers]
        if not rooms:
            return
        for room in rooms:
            if not (room.is_subscribed or await self._subscribe(room)):
                break
        await self._check_presence(rooms)
        await self._catch_up(rooms)
        viewers = [viewer for room in rooms for viewer in room.players]
        revoked = await for_chores(revoked_among, [viewer.credentials for viewer in viewers])
        for viewer in viewers:
            if viewer.credentials in revoked:
                await viewer.reconnect()
        for room in rooms:
            await room.show_everyone()

    async def _dispatch(self, message: dict[str, Any]) -> None:
        if message["type"] == "session.ended":
            for viewer in tuple(self._by_session.get(message["session"], ())):
                await viewer.reconnect()
        elif message["type"] == "seat.arrived":
            if room := self.rooms.get(message["match"]):
                room.set_connected(room.connected | {Mark(message["mark"])})
                await room.show_everyone()
        elif message["type"] == "match.changed":
            snapshot = Snapshot.from_data(message["snapshot"])
            if snapshot.is_computers_turn:
                computers.wake()
            if room := self.rooms.get(snapshot.match.id):
                room.update(snapshot)
                await room.show_everyone()

    async def _catch_up(self, rooms: Sequence[Room]) -> None:
        known = [(room, room.snapshot) for room in rooms]
        versions = await for_chores(versions_of, [snapshot.game.id for _, snapshot in known])
        for room, snapshot in known:
            if room.snapshot is snapshot and versions.get(snapshot.game.id) != snapshot.version:
                # Upkeep may have cleared an old invitation.
                with suppress(Game.DoesNotExist):
                    stored = await for_chores(load_snapshot, room.match_id)
                    # The database is right even when it is older, as after a restore.
                    (room.replace if room.snapshot is snapshot else room.update)(stored)

    async def _check_presence(self, rooms: Sequence[Room]) -> None:
        await for_chores(presence.renew, [(room.match_id, mark) for room in rooms for mark in room.seated_marks()])
        known = [(room, room.connected) for room in rooms]
        present = await for_chores(presence.present_among, [(room.match_id, mark) for room in rooms for mark in Mark])
        for room, connected in known:
            if room.connected is connected:
                room.set_connected(frozenset(mark for mark in Mark if (room.match_id, mark) in present))

    async def _subscribe(self, room: Room) -> bool:
        """Without the channel layer a room lives on the sweep alone, which tries again."""
        if self._channel:
            with suppress(Exception):
                async with asyncio.timeout(LAYER_TIMEOUT):
                    await channel_layer().group_add(match_group(room.match_id), self._channel)
                room.is_subscribed = True
        return room.is_subscribed

    async def _close(self, room: Room) -> None:
        del self.rooms[room.match_id]
        if self._channel:
            with suppress(Exception):
                async with asyncio.timeout(LAYER_TIMEOUT):
                    await channel_layer().group_discard(match_group(room.match_id), self._channel)


hub = Hub()
