"""The solver's own rules, held against the engine's."""

import numpy as np
from hypothesis import given

from game.engine import rules
from game.solver import moves
from game.solver.table import key_of, table_of
from game.solver.weights import WINNING, costs_of
from tests.engine.games import CORNER_GAMES, corner_line, lines, seeded

COSTS = costs_of(WINNING)
FIELDS = ["column_keys", "height", "deals_left", "runs", "face_down", "untidiness"]


def options_of(position, every=True):
    options = np.zeros(moves.MOST_OPTIONS, moves.OPTION)
    return options[: moves.list_options(table_of(position, COSTS)[0], every, COSTS, options, 0)]


def assert_agrees(position):
    options = options_of(position)
    legal = sorted(map(str, rules.legal_moves(position)))
    assert sorted(str(moves.move_of(option)) for option in options) == legal
    for option in options:
        after = rules.play(position, moves.move_of(option))
        played, expected = table_of(position, COSTS)[0], table_of(after, COSTS)[0]
        moves.play(played, option, COSTS)
        assert all(np.array_equal(played[field], expected[field]) for field in FIELDS)
        if after.completed == position.completed and not played["face_down"]:
            assert option["untidiness"] == expected["untidiness"]


@seeded
@given(lines())
def test_the_solver_has_the_engines_moves_with_the_engines_results(line):
    assert_agrees(line.position)


def test_they_agree_on_the_last_move_of_every_corner_game():
    for game in CORNER_GAMES:
        line = corner_line(game["name"])
        assert_agrees(line.position_at(line.ply - 1))


def test_columns_may_swap_only_once_the_stock_is_empty():
    def key(position):
        return key_of(table_of(position, COSTS)[0])

    for plies, alike in [(4, False), (5, True)]:
        position = corner_line("five deals", plies).position
        assert (key(position) == key(position._replace(columns=position.columns[::-1]))) is alike
