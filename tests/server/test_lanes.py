import asyncio
from functools import partial

import pytest

from games.http import lanes
from games.http.errors import MET_OUTAGE
from games.http.lanes import Lane, in_lanes


class Pages:
    """Stands in for Django. Each request works until it is let go."""

    def __init__(self, **slow_lane):
        self.lanes = {"GET /slow": Lane(**slow_lane), "": Lane(at_once=1, most=1, seconds=9)}
        self.working, self.let_go, self.status = [], asyncio.Event(), 200
        self.meets_outage = False

    async def __call__(self, scope, receive, send):
        self.working.append(scope["path"])
        if "more" in scope["path"]:
            await send({"more_body": True})
        if scope["path"] != "/":
            await self.let_go.wait()
        scope[MET_OUTAGE] = self.meets_outage
        await send({"status": self.status})

    def request(self, path, reader=None):
        async def run():
            sent = []

            async def send(message):
                if reader and message.get("more_body"):
                    await reader.wait()
                sent.append(message)

            await in_lanes(self, self.lanes)({"method": "GET", "path": path, "headers": []}, None, send)
            return next(message["status"] for message in sent if "status" in message)

        return asyncio.create_task(run())


async def test_past_the_queue_is_refused_at_once_and_other_lanes_do_not_notice():
    pages = Pages(at_once=2, most=5, seconds=60)
    requests = [pages.request(f"/slow/{number}") for number in range(8)]
    assert await asyncio.gather(*requests[5:], pages.request("/")) == [503, 503, 503, 200]
    assert pages.working == ["/slow/0", "/slow/1", "/"]
    pages.let_go.set()
    assert await asyncio.gather(*requests[:5]) == [200] * 5


async def test_waiting_has_a_deadline_and_those_who_give_up_leave_no_gap():
    pages = Pages(at_once=1, most=5, seconds=0.01)
    first, late, gone = (pages.request("/slow") for _ in range(3))
    await asyncio.sleep(0)
    gone.cancel()
    assert await late == 503
    pages.let_go.set()
    assert [await first, await pages.request("/slow"), len(pages.working)] == [200, 200, 2]


@pytest.mark.parametrize(("is_outage", "tried"), [(True, 1), (False, 4)])
async def test_an_outage_turns_the_whole_queue_away_and_another_503_does_not(is_outage, tried):
    pages = Pages(at_once=1, most=5, seconds=60)
    requests = [pages.request("/slow") for _ in range(4)]
    pages.status, pages.meets_outage = 503, is_outage
    asyncio.get_running_loop().call_soon(pages.let_go.set)
    assert (await asyncio.gather(*requests), len(pages.working)) == ([503] * 4, tried)


async def test_a_slow_reader_gives_up_its_turn():
    pages = Pages(at_once=1, most=5, seconds=60)
    reader = asyncio.Event()
    pages.let_go.set()
    stalled = pages.request("/slow/more", reader)
    assert (await pages.request("/slow"), stalled.done()) == (200, False)
    reader.set()
    assert await stalled == 200


async def test_a_socket_opens_after_the_pages_that_are_queuing_but_not_only_then(monkeypatch):
    pages = Pages(at_once=1, most=5, seconds=60)
    opened = []

    async def sockets(scope, receive, send):
        opened.append(len(pages.working))

    open_socket = partial(lanes.after_pages(sockets, pages.lanes["GET /slow"]), {}, None, None)
    await open_socket()
    requests = [pages.request("/slow") for _ in range(3)]
    await asyncio.sleep(0)
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "GIVING_WAY_SECONDS", 0)
        await open_socket()
    asyncio.get_running_loop().call_soon(pages.let_go.set)
    await asyncio.gather(open_socket(), *requests)
    assert opened == [0, 1, 3]
