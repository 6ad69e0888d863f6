"""The harness's checker notices each kind of wrong."""

import pytest

from benchmarks.faults.audit import audit
from benchmarks.faults.ledger import UNDO, Ledger, Step
from benchmarks.faults.stored import StoredGame

TRUE = StoredGame(version=4, line=["d", "3>7:2"], undos=1, won=True, results=1)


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
