import multiprocessing
import os
import signal
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from games.tasks.pool import EnginePool


def test_a_crashed_process_is_replaced():
    pool = EnginePool(1, niceness=0)
    first = pool.submit(os.getpid).result(30)
    with pytest.raises(BrokenProcessPool):
        pool.submit(partial(os._exit, 1)).result(30)
    assert pool.submit(os.getpid).result(30) not in (first, os.getpid())


def test_ctrl_c_does_not_reach_a_process_that_is_still_starting():
    pool, before = EnginePool(1, niceness=0), set(multiprocessing.active_children())
    answer = pool.submit(os.getpid)
    (child,) = set(multiprocessing.active_children()) - before
    os.kill(child.pid, signal.SIGINT)
    assert answer.result(30) == child.pid
