"""Who plays in a trial."""

from collections.abc import Sequence
from random import Random

from benchmarks.faults.actor import Actor, Stage
from benchmarks.faults.bot import Bot
from benchmarks.faults.groups import Friends
from benchmarks.faults.moving import Mover
from benchmarks.faults.offline import OfflineBot
from benchmarks.faults.racing import Racer
from benchmarks.faults.stored import Database


def lone_players(stage: Stage, database: Database, count: int, rng: Random) -> list[Bot]:
    """They send one move at a time, and every other one plays the daily."""
    return [
        Bot(stage, rng.getrandbits(32), "daily=1" if number % 2 else _casual(database, rng))
        for number in range(count)
    ]


def everyone(stage: Stage, database: Database, count: int, rng: Random) -> Sequence[Actor]:
    """So many lone players, half as many who send batches, racers, friends and a mover."""
    offline = [
        OfflineBot(stage, rng.getrandbits(32), _casual(database, rng)) for _ in range(count // 2)
    ]
    party: list[Racer] = []
    party += [Racer(stage, rng.getrandbits(32), _casual(database, rng), party) for _ in range(3)]
    friends = Friends(stage, rng.getrandbits(32))
    mover = Mover(stage, rng.getrandbits(32), _casual(database, rng))
    return [*lone_players(stage, database, count, rng), *offline, *party, friends, mover]


def _casual(database: Database, rng: Random) -> str:
    return f"deal={rng.choice(database.casual_deals())}"
