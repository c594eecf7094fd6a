import asyncio

import pytest

from games.alerts import sending
from games.tasks import thinking


@pytest.mark.parametrize(
    ("module", "worker_class", "job"),
    [(thinking, thinking.Thinker, "take_up_moves"), (sending, sending.Sender, "send_due")],
)
async def test_a_job_that_is_cancelled_just_as_it_is_woken_stops(monkeypatch, module, worker_class, job):
    has_looked = asyncio.Event()

    async def find_no_work(*_):
        has_looked.set()
        return []

    monkeypatch.setattr(module, "for_chores", find_no_work)
    worker = worker_class()
    task = asyncio.create_task(getattr(worker, job)())
    await has_looked.wait()
    worker.wake()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
