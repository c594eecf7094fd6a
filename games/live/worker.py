"""Everything that one server process holds in order to keep its pages live."""

import asyncio
from collections.abc import Iterable
from contextvars import Context
from functools import partial

from channels.layers import BaseChannelLayer

from games.database.threads import DatabaseThreads
from games.limits import OpenConnections
from games.live import presence
from games.live.batching import Batcher
from games.live.bus import Bus
from games.live.dispatch import Dispatcher
from games.live.door import Door
from games.live.followers import Followers
from games.live.heartbeat import Heartbeats
from games.live.hub import Hub
from games.live.jobs import RETRY_SECONDS, Job
from games.live.long_polls import LongPolls
from games.live.sweep import Sweep
from games.live.timings import Timings
from games.live.visitors import Visitors


class Worker:
    """One process's rooms, topics, timings and database threads.

    Nothing in it runs until `start`. A test can start only some of its jobs, and step the others by hand.
    """

    def __init__(self, timings: Timings, layer: BaseChannelLayer | None) -> None:
        """Put a worker together. `layer` reaches the site's other workers, if there can be any."""
        self.timings = timings
        self.threads = DatabaseThreads()
        self.bus = Bus(layer)
        self.hub = Hub(self.bus, self.threads.reads)
        self.followers = Followers(self.threads.reads)
        self.dispatcher = Dispatcher(self.bus, self.hub, self.followers)
        self.batcher = Batcher(self.threads.actions, timings)
        self.sweep = Sweep(self.hub, self.threads.reads, timings)
        self.heartbeats = Heartbeats(timings.heartbeat)
        self.long_polls = LongPolls(self.followers, self.threads.reads)
        self.visitors = Visitors(self.threads.reads)
        self.door = Door(self.threads.reads, timings)
        self.open_sockets = OpenConnections()
        self._tasks: list[asyncio.Task[None]] = []

    def jobs(self) -> list[Job]:
        """Return the jobs that keep pages live."""
        followers = self.followers
        jobs = [
            Job("Publishing", self.dispatcher.handle_published, woken_by=self.bus.has_published),
            Job("Reloading matches", self.hub.reload_outdated, woken_by=self.hub.has_reloads),
            Job(
                "Following topics", followers.check, pause=self.timings.topic_round, woken_by=followers.has_urgent_news
            ),
            Job("The sweep", self.sweep.check_some, pause=self.sweep.seconds_to_next),
            Job("Heartbeats", self.heartbeats.send_some, pause=self.heartbeats.seconds_to_next),
            Job("Keeping programs' seats", self.long_polls.keep_seats, pause=self.timings.sweep),
            Job("Counting visitors", self.visitors.renew, pause=self.timings.sweep),
            Job("Keeping to members", self.door.put_out_strangers, pause=self.timings.sweep),
            Job("Clearing presence", partial(self.threads.reads.run, presence.forget_expired), pause=5),
        ]
        if self.bus.reaches_others:
            jobs += [
                Job("Listening", self.dispatcher.handle_received, pause=RETRY_SECONDS),
                Job("Sending", self.bus.flush, woken_by=self.bus.has_outgoing),
                Job("Sending subjects", self.bus.send_held_back, pause=self.timings.topic_round),
            ]
        return jobs

    def start(self, jobs: Iterable[Job]) -> None:
        """Take what this process publishes, and keep these jobs going on the current event loop."""
        self.bus.attach()
        loop = asyncio.get_event_loop()
        # An empty context, or they would keep that of whichever request came first.
        self._tasks += [loop.create_task(job.repeat(), context=Context()) for job in jobs]

    async def stop(self) -> None:
        self.bus.detach()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.threads.close()
