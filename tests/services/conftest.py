from datetime import UTC, datetime

import pytest
import time_machine

from tests.seats import Sitter


@pytest.fixture
def time():
    with time_machine.travel(datetime(2027, 1, 15, 10, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
async def player(store):
    """A new player at the opening of a deal with a known win."""
    return await Sitter().begin()
