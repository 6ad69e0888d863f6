"""The fault harness in short: each kind once, most of them together, and then a wipe."""

from random import Random

import pytest

from benchmarks.faults.audit import audit
from benchmarks.faults.cluster import running_cluster
from benchmarks.faults.trial import Trial
from benchmarks.faults.troupe import everyone, lone_players

FAULTS = [("sockets", "hung redis", "hung postgres"), ("web", "worker", "redis", "postgres")]


@pytest.fixture(scope="module")
def cluster():
    with running_cluster(workers=1, races=2) as running:
        yield running


async def test_no_fault_loses_or_doubles_what_was_answered(cluster):
    async with Trial(cluster, everyone, 2, Random(1)) as trial:
        for fault in FAULTS:
            await trial.inflict(fault, 0.2)
        # It is chance whether a cut comes before or after its command has been applied.
        while not any(bot.resent_and_found_applied for bot in trial.bots):
            await trial.inflict(("sockets",), 0)
        await trial.see_wins()
        assert await trial.finish() == []
    assert trial.bots[-1].transfers
    assert {ledger.ranked for ledger in trial.ledgers if ledger.won} == {True, False}
    assert any(len(race.wins) == 3 for bot in trial.bots for race in bot.races)

    doctored = trial.ledgers[0]
    doctored.steps.pop()
    assert f"{doctored.game}: 1 commands applied twice" in audit([doctored], trial.database.games())


async def test_a_wipe_sends_games_back_to_their_checkpoints_and_loses_no_win(cluster):
    async with Trial(cluster, lone_players, 6, Random(1)) as trial:
        await trial.see_wins()
        await trial.wipe_redis()
        assert await trial.finish() == []
    assert any(bot.checkpoint_ages for bot in trial.players)
