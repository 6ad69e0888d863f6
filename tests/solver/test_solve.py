import itertools
from random import Random

import pytest

from benchmarks.deals import follow_hints
from game.engine.deal import SUIT_COUNTS, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL
from game.engine.position import opening
from game.engine.rules import legal_moves, play, play_route
from game.engine.states import Verdict
from game.solver.beam import beam, sweep
from game.solver.retrace import retrace
from game.solver.solve import Budget, shorten, solve, warm_up
from game.solver.weights import SHORTENING, WINNING
from tests.engine.games import corner_line, wander
from tests.support.games import LOST


def looks(count):
    """A budget that is spent after so many looks at it, however fast the machine is."""
    return Budget(count, itertools.count().__next__)


def plain_search(position, most=500):
    """The verdict by the engine alone, or None if there are too many positions."""
    seen, waiting = set(), [position]
    while waiting and len(seen) < most:
        position = waiting.pop()
        if position.won:
            return Verdict.WINNABLE
        key = tuple(sorted(map(repr, position.columns)))
        if key not in seen:
            seen.add(key)
            waiting += [play(position, move) for move in legal_moves(position)]
    return None if waiting else Verdict.LOST


@pytest.fixture(scope="module", autouse=True)
def compiled():
    warm_up()


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_fair_shuffles_are_won_by_routes_that_the_engine_replays(suits):
    for seed in range(10):
        position = opening(shuffled(suits, Random(seed)))
        assert play_route(position, solve(position, looks(10_000)).route).won


def test_verdicts_at_the_end_of_the_stock_are_those_of_a_plain_search():
    found = []
    for seed in range(14):
        dealt = follow_hints(shuffled(4, Random(seed)))
        late = corner_line("a win with 4 suits", 131 - seed % 6 - 1)
        for line in (dealt, wander(late, 3, Random(seed))):
            if expected := plain_search(line.position):
                found.append(expected)
                assert solve(line.position, looks(10_000)).verdict is expected
    assert found.count(Verdict.LOST) >= 5
    assert found.count(Verdict.WINNABLE) >= 3


def test_a_search_that_left_something_out_proves_nothing():
    position = opening(shuffled(4, Random(0)))
    assert beam(position, WINNING, 1, lambda: False) == (None, False)
    assert sweep(position, WINNING, 100, lambda: False) == (None, False)


def test_a_spent_budget_gives_unknown():
    assert solve(opening(shuffled(4, Random(0))), looks(5)) == (Verdict.UNKNOWN, ())


def test_a_won_game_is_winnable_by_no_moves():
    assert solve(corner_line("a win with 2").position, looks(5)) == (Verdict.WINNABLE, ())


def test_shortening_finds_a_shorter_win():
    position = opening(shuffled(2, Random(1)))
    first = solve(position, looks(10_000))
    shorter = shorten(position, first, looks(600))
    assert len(shorter.route) < len(first.route)
    assert play_route(position, shorter.route).won
    assert beam(position, SHORTENING, 16, lambda: False, plies=50).route is None


def test_retracing_finds_the_move_that_lost_the_game():
    line = Line.of(parse_deal(LOST["deal"]), [STOCK_DEAL] * 5)
    ply, route, after = retrace(line, looks(20_000), None, ())
    assert play_route(line.position_at(ply), route).won
    assert (ply, after) == (4, Verdict.LOST)
