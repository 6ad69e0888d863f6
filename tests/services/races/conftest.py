import pytest

from game.runtime.threads import in_sql
from tests.support.banks import shelve
from tests.support.local import LocalClient


@pytest.fixture
async def lobby(store):
    """Three racers, the host first."""
    await in_sql(shelve, shelf="reserve")
    racers = [LocalClient() for _ in range(3)]
    code = (await racers[0].ask("race", suits=1, difficulty="easy"))["code"]
    for racer in racers:
        racer.race = code
        racer.you = (await racer.ask("join", race=code.lower()))["you"]
    yield racers
    for racer in racers:
        racer.watcher.leave()


@pytest.fixture
async def running(lobby, time):
    await lobby[0].ask("start", race=lobby[0].race)
    time.shift(5)
    for racer in lobby:
        await racer.reconnect(race=racer.race)
    return lobby
