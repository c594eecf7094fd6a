import asyncio
from collections import defaultdict
from typing import Any
from uuid import uuid4

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalChannelLayer(BaseChannelLayer):
    """The channel layer of a single process.

    Channels' InMemoryChannelLayer scans every group for each message, drops messages past 100, and forgets
    members after a day. This one needs none of that, because the process's one Hub drains it without pause.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: defaultdict[str, set[str]] = defaultdict(set)

    async def new_channel(self) -> str:
        channel = f"local.{uuid4().hex}"
        self._queues[channel] = asyncio.Queue()
        return channel

    async def send(self, channel: str, message: Message) -> None:
        self._queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)

    async def flush(self) -> None:
        self._queues.clear()
        self._groups.clear()
