import asyncio
from collections.abc import AsyncIterator
from typing import Any

from games.ephemeral.publishing import LAYER_TIMEOUT, channel_layer
from games.ephemeral.redis import log_redis_failure


class Subscriber:
    """One channel on the channel layer. Failing to join or leave a group is logged, and never raised."""

    def __init__(self) -> None:
        self._channel = ""
        self._opening = asyncio.Lock()

    async def join(self, group: str) -> bool:
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                async with self._opening:
                    self._channel = self._channel or await channel_layer().new_channel()
                await channel_layer().group_add(group, self._channel)
        except Exception as error:
            log_redis_failure(error)
            return False
        return True

    async def leave(self, group: str) -> None:
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                await channel_layer().group_discard(group, self._channel)
        except Exception as error:
            log_redis_failure(error)

    async def messages(self) -> AsyncIterator[dict[str, Any]]:
        layer = channel_layer()
        while True:
            yield await layer.receive(self._channel)
