import os
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from games.engine.pool import EnginePool, PoolFull


def test_a_crashed_process_is_replaced():
    pool = EnginePool(1)
    first = pool.submit(os.getpid).result(30)
    with pytest.raises(BrokenProcessPool):
        pool.submit(partial(os._exit, 1)).result(30)
    assert pool.submit(os.getpid).result(30) not in (first, os.getpid())


def test_the_queue_is_bounded():
    pool = EnginePool(1)
    pool.submit(partial(time.sleep, 1))
    with pytest.raises(PoolFull):
        pool.submit(os.getpid, max_jobs=1)
