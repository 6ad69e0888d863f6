import gc
import sys
import weakref

import pytest

from game.management.collector import Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    yield Collector()
    gc.unfreeze()
    gc.set_threshold(*thresholds)


def test_old_garbage_is_collected_once_memory_has_grown_and_not_before(collector):
    cycle = Cycle()
    watched = weakref.ref(cycle)
    collector.tidy()
    del cycle
    collector.tidy()
    assert watched() is not None
    growth = [object() for _ in range(sys.getallocatedblocks() // 2)]
    collector.tidy()
    assert (watched(), bool(growth)) == (None, True)
