import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from games.tasks.pool import ProcessPool, kill_all_pools


def test_a_crashed_process_is_replaced():
    pool = ProcessPool(1, niceness=0)
    first = pool.submit(os.getpid).result(30)
    with pytest.raises(BrokenProcessPool):
        pool.submit(partial(os._exit, 1)).result(30)
    assert pool.submit(os.getpid).result(30) not in (first, os.getpid())


def test_ctrl_c_does_not_reach_a_process_that_is_still_starting():
    pool, before = ProcessPool(1, niceness=0), set(multiprocessing.active_children())
    answer = pool.submit(os.getpid)
    (child,) = set(multiprocessing.active_children()) - before
    os.kill(child.pid, signal.SIGINT)
    assert answer.result(30) == child.pid


def test_killing_the_pools_leaves_no_thread_to_race_with_the_exit():
    pool = ProcessPool(1, niceness=0)
    before = set(threading.enumerate())
    pool.submit(os.getpid).result(30)
    job = pool.submit(partial(time.sleep, 600))
    kill_all_pools()
    assert set(threading.enumerate()) <= before
    assert isinstance(job.exception(0), BrokenProcessPool)
