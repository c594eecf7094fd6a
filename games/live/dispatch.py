"""What a worker does with each message on the bus, and which other workers it passes its own on to.

A move concerns only the workers that have its match open, which are each other's *peers* for that match. They find
each other when a room opens. All the others hear only which subjects changed, several times a second, in one bundle.
"""

import asyncio

from games.faults import log_failure
from games.live import messages, subjects
from games.live.bus import Bus
from games.live.followers import Followers
from games.live.hub import Hub
from games.live.messages import (
    MatchChanged,
    MatchesTouched,
    Message,
    RoomClosed,
    RoomOpened,
    RoomShared,
    SeatArrived,
    SeatReacted,
    SessionEnded,
    SubjectsChanged,
)
from games.queries.snapshot import Snapshot
from games.rules import Mark


class Dispatcher:
    def __init__(self, bus: Bus, hub: Hub, followers: Followers) -> None:
        self.computer_must_move = asyncio.Event()
        self._bus = bus
        self._hub = hub
        self._followers = followers

    async def handle_published(self) -> None:
        """Pass on, and act on, whatever this process has published."""
        for message in self._bus.take_published():
            try:
                if self._bus.reaches_others:
                    self._pass_on(message)
                await self._handle(message, self._bus.name)
            except Exception as error:
                log_failure("Handling a message", error)

    async def handle_received(self) -> None:
        """Act on what other processes send, for as long as they can be heard."""
        async for sender, data in self._bus.received():
            try:
                await self._handle(messages.from_data(data), sender)
            except Exception as error:
                log_failure("Handling a message from another worker", error)

    def _pass_on(self, message: Message) -> None:
        # Only a worker with a room for the match knows who else has one.
        if isinstance(message, MatchChanged) and (room := self._hub.rooms.get(message.snapshot.match.id)):
            for peer in room.peers:
                self._bus.send(message, peer)
            changed = SubjectsChanged(subjects.of_match(message.snapshot), room.match_id)
            if message.snapshot.has_program:
                self._bus.send(changed)  # A program has no room, and learns of its turn by this.
            else:
                self._bus.hold_back(changed)
        else:
            self._bus.send(message)

    async def _handle(self, message: Message, sender: str) -> None:
        rooms = self._hub.rooms
        match message:
            case SubjectsChanged(changed, match_id):
                self._followers.recheck(changed, match_id)
            case MatchChanged(snapshot):
                await self._show_change(snapshot)
            case MatchesTouched(match_ids):
                self._hub.mark_outdated(rooms[each] for each in match_ids if each in rooms)
            case SessionEnded(digest):
                await self._hub.reconnect_session(digest)
            case SeatArrived(match_id, mark) if room := rooms.get(match_id):
                room.set_connected(room.connected | {Mark(mark)})
                await room.show_everyone()
            case SeatReacted(match_id, mark, reaction) if room := rooms.get(match_id):
                await room.tell_everyone({"reaction": reaction, "mark": mark})
            case RoomOpened(match_id) | RoomShared(match_id) if room := rooms.get(match_id):
                room.peers.add(sender)
                if isinstance(message, RoomOpened):
                    self._bus.send(RoomShared(match_id), sender)
                # For any change that was made here before the two knew of each other.
                self._bus.send(MatchesTouched([match_id]), sender)
            case RoomShared(match_id):
                self._bus.send(RoomClosed(match_id), sender)  # It closed before the answer came.
            case RoomClosed(match_id) if room := rooms.get(match_id):
                room.peers.discard(sender)

    async def _show_change(self, snapshot: Snapshot) -> None:
        self._followers.recheck(subjects.of_match(snapshot), snapshot.match.id)
        if snapshot.is_computers_turn:
            self.computer_must_move.set()
        room = self._hub.rooms.get(snapshot.match.id)
        if room and room.update(snapshot):
            await room.show_everyone()
