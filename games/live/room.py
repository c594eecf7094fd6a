"""One match, as the sockets of one worker see it."""

import asyncio
from typing import Any, Protocol

from games.live.batching import batcher
from games.live.handshake import Credentials
from games.live.sockets import encode
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.actions import Action
from games.services.actor import Actor
from games.services.play import Request
from games.web.presenting import View, present

WATCHERS_AT_A_TIME = 5
# Watchers get at most this many updates a second, each with everything that they have missed.
WATCHER_UPDATES_PER_SECOND = 10


class Viewer(Protocol):
    actor: Actor
    credentials: Credentials
    shown: View | None

    async def tell(self, message: dict[str, Any] | str) -> None: ...

    async def reconnect(self) -> None: ...


class Room:
    """Holds the newest snapshot, and renders it once for each point of view, however many share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.connected: frozenset[Mark] = frozenset()
        self.players: set[Viewer] = set()
        self.watchers: set[Viewer] = set()
        self.is_subscribed = False
        self._one_action = asyncio.Lock()
        self._acting: Viewer | None = None
        self._views: dict[tuple[Mark, ...], View] = {}
        self._last_update: tuple[View | None, View, str] | None = None
        self._telling_watchers: asyncio.Task[None] | None = None

    @property
    def match_id(self) -> int:
        return self.snapshot.match.id

    def seated_marks(self) -> set[Mark]:
        return {mark for player in self.players for mark in player.actor.marks_in(self.snapshot)}

    def add(self, viewer: Viewer) -> None:
        (self.players if viewer.actor.marks_in(self.snapshot) else self.watchers).add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self.players.discard(viewer)
        self.watchers.discard(viewer)

    def update(self, snapshot: Snapshot) -> None:
        """Take a snapshot unless it is late or a repeat."""
        if snapshot.version > self.snapshot.version:
            self.replace(snapshot)

    def replace(self, snapshot: Snapshot) -> None:
        seats_changed = (snapshot.x, snapshot.o) != (self.snapshot.x, self.snapshot.o)
        self.snapshot = snapshot
        self._views = {}
        if seats_changed:
            viewers = self.players | self.watchers
            self.players, self.watchers = set(), set()
            for viewer in viewers:
                self.add(viewer)

    def set_connected(self, marks: frozenset[Mark]) -> None:
        if marks != self.connected:
            self.connected = marks
            self._views = {}

    async def act(self, player: Viewer, action: Action) -> None:
        """Commit an action, or raise a Refusal. The player is shown nothing meanwhile: the reply will have it all."""
        # One at a time, so that each action starts from the last one's result instead of a reload.
        async with self._one_action:
            self._acting = player
            try:
                self.update(await batcher.commit(Request(self.snapshot, player.actor, action)))
            finally:
                self._acting = None

    async def show_everyone(self) -> None:
        for player in tuple(self.players):
            if player is not self._acting:
                await self.show(player)
        if self.watchers and not self._telling_watchers:
            self._telling_watchers = asyncio.create_task(self._show_watchers())

    async def show(self, viewer: Viewer, reply: dict[str, Any] | None = None) -> None:
        """Bring one viewer up to date, adding the reply to an action if there is one."""
        shown, view = viewer.shown, self._view(viewer.actor.marks_in(self.snapshot))
        viewer.shown = view
        if view is shown:
            if reply:
                await viewer.tell(reply)
        elif reply:
            await viewer.tell((view.since(shown) if shown else view.whole()) | reply)
        else:
            await viewer.tell(self._update(shown, view))

    async def _show_watchers(self) -> None:
        """Runs beside the game, and keeps stepping aside, so that a crowd does not slow the players."""
        try:
            while behind := [watcher for watcher in self.watchers if watcher.shown is not self._view(())]:
                for count, watcher in enumerate(behind, 1):
                    await self.show(watcher)
                    if count % WATCHERS_AT_A_TIME == 0:
                        await asyncio.sleep(0.001)
                await asyncio.sleep(1 / WATCHER_UPDATES_PER_SECOND)
        finally:
            self._telling_watchers = None

    def _view(self, marks: tuple[Mark, ...]) -> View:
        if marks not in self._views:
            self._views[marks] = present(self.snapshot, marks, self.connected)
        return self._views[marks]

    def _update(self, shown: View | None, view: View) -> str:
        if shown is None:
            return encode(view.whole())
        # Watchers mostly need the very same message.
        if not (self._last_update and self._last_update[0] is shown and self._last_update[1] is view):
            self._last_update = (shown, view, encode(view.since(shown)))
        return self._last_update[2]
