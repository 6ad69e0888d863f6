from random import Random

import pytest
from hypothesis import given

from game.engine import deadend
from game.engine.deadend import is_dead_end
from game.engine.hints import hint
from game.engine.moves import STOCK_DEAL
from game.engine.rules import legal_moves, play
from game.engine.sketch import after, shape, sketch_of, steps
from game.engine.view import visible
from tests.engine.drawing import drawn, line_from, run
from tests.engine.games import corner_line, lines, seeded

SHUTTLE = """
    [2C] 8S 7H
    [2C] 8C
"""

STUCK = {
    "no move is legal": "[2C] 5S",
    "a seven can only go between two eights": SHUTTLE,
    "an empty column takes one card and nothing follows": """
        [2C] 9S 5H 3C
        -
    """,
    "one column can be emptied only by filling another": """
        9S
        -
    """,
}

OPEN = {
    "a card can be turned": """
        [2C] 7H
        [2C] 8C
    """,
    "a column can be emptied": """
        7H
        [2C] 8C
    """,
    "a second column can be emptied": """
        7H
        [2C] 8C
        -
    """,
    "a run can be completed": f"""
        [2C] 5C {run("H", "KQJT98765432")}
        [2C] 9S AH
    """,
    "a group must be split into an empty column": f"""
        [2C] 5C {run("H", "KQJT98765")} 4S
        [2C] 9C 9C 5H 4H 3H 2H AH
        -
    """,
    "a group must be split to uncover a card of the right suit": f"""
        [2C] 5C {run("H", "KQJT98765")}
        [2C] 9C 9C {run("H", "765432A")}
    """,
    "a card must step aside first": """
        [2C] 8S 7H
        [2C] 5D 9C 8C
        [2C] 5D 9H
    """,
}


@pytest.mark.parametrize("case", STUCK)
def test_it_is_a_dead_end_when(case):
    assert is_dead_end(visible(drawn(STUCK[case])))


@pytest.mark.parametrize("case", OPEN)
def test_it_is_no_dead_end_and_hints_make_progress_when(case):
    line = line_from(start := drawn(OPEN[case]))
    assert not is_dead_end(visible(start))
    for _ in range(20):
        line = line.play(hint(line))
        if is_progress(start, line.position):
            break
    assert is_progress(start, line.position)


def test_it_is_no_dead_end_while_there_is_stock():
    assert not is_dead_end(visible(drawn(SHUTTLE, stock="KC " * 10)))


def test_a_won_game_is_no_dead_end():
    assert not is_dead_end(visible(corner_line("a win with 1 suit").position))


@pytest.mark.parametrize("cap", ["MAX_MOVES_TRIED", "MAX_ROUTE_LENGTH"])
def test_nothing_is_claimed_at_a_cap(monkeypatch, cap):
    monkeypatch.setattr(deadend, cap, 1)
    assert not is_dead_end(visible(drawn(SHUTTLE)))


@seeded
@given(lines())
def test_the_searches_know_the_same_moves_as_the_rules(line):
    # Without face-down cards, since the rules would turn what a sketch leaves unknown.
    columns = tuple(column._replace(hidden=()) for column in line.position.columns)
    position = line.position._replace(columns=columns)
    sketch = sketch_of(visible(position))
    by_rules = {
        shape(sketch_of(visible(play(position, move))))
        for move in legal_moves(position)
        if move != STOCK_DEAL
    }
    by_sketch = {shape(after(sketch, step)) for step in steps(sketch)}
    assert by_sketch - {shape(sketch)} == by_rules - {shape(sketch)}


def test_the_verdict_agrees_with_trying_everything_by_the_rules():
    verdicts = []
    for seed in range(150):
        position = random_ending(Random(seed))
        verdicts.append(is_dead_end(visible(position)))
        assert verdicts[-1] != can_progress(position), seed
        assert verdicts[-1] or hint(line_from(position)) is not None, seed
    assert 30 < sum(verdicts) < 120


def random_ending(rng):
    """Five columns of middle cards, which often fit each other and often block each other."""
    names = [rank + suit for rank in "456789" for suit in "SH"]
    return drawn("\n".join("[2C] " + " ".join(rng.choices(names, k=3)) for _ in range(5)))


def can_progress(start):
    seen, waiting = {start.columns}, [start]
    while waiting:
        position = waiting.pop()
        if is_progress(start, position):
            return True
        for following in (play(position, move) for move in legal_moves(position)):
            if following.columns not in seen:
                seen.add(following.columns)
                waiting.append(following)
    return False


def is_progress(start, end):
    def counts(position):
        return (
            -sum(len(column.hidden) for column in position.columns),
            sum(not column.cards for column in position.columns),
            len(position.completed),
        )

    return any(now > before for before, now in zip(counts(start), counts(end), strict=True))
