import gc
import sys
import weakref

import pytest

from game.management.collector import BLOCKS_A_SOCKET, Collector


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
    collector.tidy(sockets=0)
    del cycle
    collector.tidy(sockets=0)
    assert watched() is not None
    growth = [object() for _ in range(sys.getallocatedblocks() // 2)]
    collector.tidy(sockets=0)
    assert (watched(), bool(growth)) == (None, True)


def test_a_crowd_causes_no_collection_until_it_has_left(collector):
    cycle = Cycle()
    watched = weakref.ref(cycle)
    collector.tidy(sockets=0)
    del cycle
    growth = [object() for _ in range(sys.getallocatedblocks() // 2)]
    collector.tidy(sockets=len(growth) // BLOCKS_A_SOCKET)
    assert watched() is not None
    collector.tidy(sockets=0)
    assert watched() is None
