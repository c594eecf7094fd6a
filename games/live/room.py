"""One match, as the sockets of one worker see it."""

import asyncio
from typing import Any, Protocol

from games.faults import isolated
from games.identity.credentials import Credentials
from games.live.presence import SeatId
from games.live.wire import encode
from games.presenting import RenderedMatch, render_match
from games.presenting.translation import speak
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.actor import Actor

WATCHERS_AT_A_TIME = 5
# Watchers get at most this many updates a second, each with everything that they have missed.
WATCHER_UPDATES_PER_SECOND = 10


class Viewer(Protocol):
    actor: Actor
    language: str
    credentials: Credentials
    confirmed_at: float
    """When the credentials were last found to hold."""
    shown: RenderedMatch | None
    is_in_view: bool
    is_acting: bool
    """Someone who waits for the reply to an action is shown nothing meanwhile: the reply will have it all."""

    async def tell(self, message: dict[str, Any] | str) -> None: ...

    async def reconnect(self) -> None: ...


class Room:
    """Holds the newest snapshot, and renders it once for each point of view and language."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.match_id = snapshot.match.id
        self.snapshot = snapshot
        self.connected: frozenset[Mark] = frozenset()
        self.players: dict[Viewer, tuple[Mark, ...]] = {}
        self.watchers: set[Viewer] = set()
        self.seats_held: frozenset[SeatId] = frozenset()
        """Those with a player on this worker."""
        self.peers: set[str] = set()
        """The other workers that have a room for this match."""
        self._rendered: dict[tuple[tuple[Mark, ...], str], RenderedMatch] = {}
        self._last_updates: dict[str, tuple[RenderedMatch, RenderedMatch, str]] = {}
        self._telling_watchers: asyncio.Task[None] | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.players or self.watchers)

    @property
    def seats_in_view(self) -> list[SeatId]:
        return [(self.match_id, mark) for player, marks in self.players.items() if player.is_in_view for mark in marks]

    def add(self, viewer: Viewer) -> None:
        if marks := viewer.actor.marks_in(self.snapshot):
            self.players[viewer] = marks
            self._count_seats()
        else:
            self.watchers.add(viewer)

    def remove(self, viewer: Viewer) -> None:
        self.watchers.discard(viewer)
        if self.players.pop(viewer, None):
            self._count_seats()

    def update(self, snapshot: Snapshot) -> bool:
        """Take a snapshot and return True, unless it is late or a repeat."""
        is_newer = snapshot.version > self.snapshot.version
        if is_newer:
            self.replace(snapshot)
        return is_newer

    def replace(self, snapshot: Snapshot) -> None:
        seats_changed = _seating(snapshot) != _seating(self.snapshot)
        self.snapshot = snapshot
        self._rendered = {}
        if seats_changed:
            for viewer in [*self.players, *self.watchers]:
                self.remove(viewer)
                self.add(viewer)

    def set_connected(self, marks: frozenset[Mark]) -> None:
        if marks != self.connected:
            self.connected = marks
            self._rendered = {}

    async def show_everyone(self) -> None:
        with isolated("Showing the board", self.match_id):
            for player in tuple(self.players):
                if not player.is_acting:
                    await self.show(player)
        if self.watchers and not self._telling_watchers:
            self._telling_watchers = asyncio.create_task(self._show_watchers())

    async def tell_everyone(self, message: dict[str, Any]) -> None:
        text = encode(message)
        for viewer in [*self.players, *self.watchers]:
            await viewer.tell(text)

    async def show(self, viewer: Viewer, reply: dict[str, Any] | None = None) -> None:
        """Bring one viewer up to date, adding the reply to an action if there is one."""
        if message := self._news_for(viewer, reply):
            await viewer.tell(message)

    async def _show_watchers(self) -> None:
        """Bring the watchers up to date, stepping aside often, so that a crowd does not slow the players."""
        with isolated("Showing the board", self.match_id):
            while behind := [watcher for watcher in self.watchers if self._is_behind(watcher)]:
                for count, watcher in enumerate(behind, 1):
                    await self.show(watcher)
                    if count % WATCHERS_AT_A_TIME == 0:
                        await asyncio.sleep(0.001)
                await asyncio.sleep(1 / WATCHER_UPDATES_PER_SECOND)
        self._telling_watchers = None

    def _count_seats(self) -> None:
        self.seats_held = frozenset((self.match_id, mark) for marks in self.players.values() for mark in marks)

    def _is_behind(self, watcher: Viewer) -> bool:
        return watcher.shown is None or watcher.shown is not self._rendered.get(((), watcher.language))

    def _news_for(self, viewer: Viewer, reply: dict[str, Any] | None) -> dict[str, Any] | str | None:
        """Return what a viewer has yet to be sent, if anything, and note it as shown."""
        marks = self.players.get(viewer, ())
        view = (marks, viewer.language)
        shown = viewer.shown
        if shown and shown is self._rendered.get(view):
            return reply
        speak(viewer.language)
        if view not in self._rendered:
            self._rendered[view] = render_match(self.snapshot, marks, self.connected)
        rendered = viewer.shown = self._rendered[view]
        if shown and not reply and viewer in self.watchers:
            return self._watchers_update(shown, rendered, viewer.language)
        news = rendered.since(shown) if shown else rendered.whole()
        return news | reply if reply else news

    def _watchers_update(self, shown: RenderedMatch, rendered: RenderedMatch, language: str) -> str:
        # They mostly need the very same message.
        last = self._last_updates.get(language)
        if not (last and last[0] is shown and last[1] is rendered):
            last = self._last_updates[language] = (shown, rendered, encode(rendered.since(shown)))
        return last[2]


def _seating(snapshot: Snapshot) -> object:
    return snapshot.x, snapshot.o, snapshot.match.lent_seats
