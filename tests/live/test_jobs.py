import asyncio

from games.live import jobs
from games.live.jobs import Job


async def test_a_job_that_is_cancelled_just_as_it_is_woken_stops():
    has_stepped, woken = asyncio.Event(), asyncio.Event()

    async def step():
        has_stepped.set()

    task = asyncio.create_task(Job("Waiting", step, pause=60, woken_by=woken).repeat())
    await has_stepped.wait()
    woken.set()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()


async def test_a_failure_is_logged_and_tried_again_without_being_woken(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0)
    steps = asyncio.Queue()

    async def step():
        steps.put_nowait(None)
        raise KeyError

    task = asyncio.create_task(Job("Counting", step).repeat())
    async with asyncio.timeout(10):
        for _ in range(2):
            await steps.get()
    task.cancel()
    assert "Counting failed: KeyError" in caplog.text
