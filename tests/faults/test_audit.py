"""The harness's checker notices each kind of wrong."""

from collections import Counter
from random import Random

import pytest

from benchmarks.faults.audit import audit, audit_groups, audit_races
from benchmarks.faults.kinds import KINDS, PAIRS, schedule
from benchmarks.faults.ledger import UNDO, GroupLedger, Ledger, RaceLedger, Step, Win
from benchmarks.faults.stored import StoredGame, StoredGroup, StoredRace

TRUE = StoredGame(version=4, line=["d", "3>7:2"], undos=1, won=True, results=1)
RACE = StoredRace([("a", 1), ("b", 2)], ended=True)
GROUP = StoredGroup("Kerho", [("a", "Eka"), ("b", "Toka")], reports=1)


def ledger():
    steps = [Step(move, at) for at, move in enumerate(["d", "0>1:1", UNDO, "3>7:2"])]
    return Ledger("game", 0, ranked=True, steps=steps, won=True)


def test_a_true_store_passes_even_with_a_game_that_was_dealt_but_never_seen():
    assert audit([ledger()], {"game": TRUE, "unseen": StoredGame(0, [], 0, False, 0)}) == []


@pytest.mark.parametrize(
    ("stored", "problem"),
    [
        ({}, "game: the game is lost"),
        ({"game": TRUE._replace(version=3)}, "game: 1 commands lost"),
        ({"game": TRUE._replace(version=5)}, "game: 1 commands applied twice"),
        ({"game": TRUE._replace(line=["d", "0>1:1"])}, "game: the moves differ"),
        ({"game": TRUE._replace(undos=2)}, "game: the moves differ"),
        ({"game": TRUE._replace(won=False)}, "game: the win is lost"),
        ({"game": TRUE._replace(results=0)}, "game: 0 daily results"),
        ({"game": TRUE._replace(results=2)}, "game: 2 daily results"),
        ({"game": TRUE, "double": TRUE}, "double: played by nobody"),
    ],
)
def test_a_doctored_store_fails(stored, problem):
    assert audit([ledger()], stored) == [problem]


def test_a_rewind_gives_up_the_steps_after_the_checkpoint():
    rewound = ledger()
    assert rewound.rewind(version=1000, ply=1, undos=1) == [Step("3>7:2", 3)]
    assert (rewound.line, rewound.version) == (["d"], 1000)


@pytest.mark.parametrize(
    ("stored", "problem"),
    [
        ({}, "race: the race is lost"),
        ({"race": RACE, "double": RACE}, "double: a race made twice"),
        ({"race": RACE._replace(ended=False)}, "race: it never ended"),
        ({"race": RACE._replace(racers=[*RACE.racers, (None, None)])}, "race: 3 racers of 2"),
        (
            {"race": RACE._replace(racers=[("a", 1), ("b", None)])},
            "race: the places are not the winners'",
        ),
        (
            {"race": RACE._replace(racers=[("a", 2), ("b", 1)])},
            "race: a later win took an earlier place",
        ),
    ],
)
def test_a_doctored_race_fails(stored, problem):
    told = [RaceLedger("race", 2, {"a": Win(1, 2), "b": Win(3, 4)})]
    assert audit_races(told, {"race": RACE}) == []
    assert audit_races(told, stored) == [problem]


@pytest.mark.parametrize(
    "stored",
    [
        {},
        {"group": GROUP, "double": GROUP},
        {"group": GROUP._replace(name="")},
        {"group": GROUP._replace(reports=2)},
        {"group": GROUP._replace(members=GROUP.members[:1])},
        {"group": GROUP._replace(members=GROUP.members[::-1])},
    ],
)
def test_a_doctored_group_fails(stored):
    told = [GroupLedger("group", "Kerho", {"a": "Eka", "b": "Toka"}, reports=1)]
    assert audit_groups(told, {"group": GROUP}) == []
    assert len(audit_groups(told, stored)) == 1


def test_a_long_schedule_has_every_kind_equally_and_every_pair():
    faults = Counter(schedule(100, Random(1)))
    assert {faults[(kind,)] for kind in KINDS} == {10}
    assert faults.keys() >= set(PAIRS)
