from random import Random

import pytest
from hypothesis import given

from game.engine.deal import Deal, shuffled
from game.engine.hints import hint
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL, format_route, parse_move
from game.engine.rules import legal_moves
from tests.engine.drawing import drawn, line_from, row, run
from tests.engine.games import corner_line, lines, seeded, wander

STOCK = "KC " * 10


def follow(line, most=1000):
    """The line after following hints to the end, or `most` of them. Fails on a repeated table."""
    seen = {line.position.columns}
    while len(seen) <= most and (move := hint(line)) is not None:
        line = line.play(move)
        assert line.position.columns not in seen
        seen.add(line.position.columns)
    return line


def test_a_card_goes_to_its_own_suit():
    position = drawn("""
        [2C] 6H
        [2C] 7S
        [2C] 7H
    """)
    assert hint(line_from(position)) == parse_move("0>2:1")


@pytest.mark.parametrize("eights", ["SS", "SH", "HS", "HH"])
def test_a_seven_is_not_shuttled_between_two_eights(eights):
    position = drawn(f"""
        [2C] 7S
        [2C] 8{eights[0]}
        [2C] 8{eights[1]}
    """)
    assert follow(line_from(position)).ply == 1


def test_a_useful_move_to_an_empty_column_is_offered():
    position = drawn(
        """
        [2C] 7S
        -
        """,
        stock=STOCK,
    )
    assert hint(line_from(position)) == parse_move("0>1:1")


@pytest.mark.parametrize(("stock", "expected"), [(STOCK, STOCK_DEAL), ("", None)])
def test_with_no_useful_table_move_the_hint_is_the_stock_or_nothing(stock, expected):
    position = drawn(
        """
        [2C] 8S 7H
        [2C] 8C
        """,
        stock=stock,
    )
    assert hint(line_from(position)) == expected


def test_a_whole_column_is_not_sent_to_an_empty_one():
    position = drawn(
        """
        8S 7S
        -
        """,
        stock=STOCK,
    )
    assert hint(line_from(position)) == STOCK_DEAL


def test_a_plan_that_begins_with_a_step_back_is_carried_through():
    position = drawn(
        """
        [2C] 9S 8H 7H
        [2C] 5D TC 9C
        [2C] 5D TH
        """,
        stock=STOCK,
    )
    end = follow(line_from(position), most=2)
    assert format_route(end.moves()) == "0>1:2 0>2:1"


def test_an_empty_column_is_borrowed_to_swap_two_cards():
    position = drawn("""
        8S 7H
        8H 7S
        -
    """)
    end = follow(line_from(position)).position
    assert sorted(row(column) for column in end.columns[:3]) == ["-", "8H 7H", "8S 7S"]


def test_a_bad_move_by_the_player_is_pointed_back():
    position = drawn(
        """
        [2C] 8S 7S
        [2C] 8H
        """,
        stock=STOCK,
    )
    assert hint(line_from(position).play(parse_move("0>1:1"))) == parse_move("1>0:1")


def test_the_last_run_is_completed_and_then_there_is_no_hint():
    position = drawn(f"{run('S', 'KQJT987')}\n{run('S', '65432A')}" + "\n-" * 8, runs=7)
    end = follow(line_from(position))
    assert (end.ply, end.position.won) == (1, True)
    assert hint(corner_line("a win with 4 suits")) is None


@seeded
@given(lines())
def test_a_hint_is_legal_and_missing_only_without_stock(line):
    move = hint(line)
    assert move in legal_moves(line.position) or (move is None and not line.position.stock)


@seeded
@given(lines())
def test_reshuffling_the_hidden_cards_and_the_stock_changes_no_hint(line):
    position = line.position
    unseen = [*position.stock, *(card for column in position.columns for card in column.hidden)]
    swapped = dict(zip(unseen, Random(line.ply).sample(unseen, len(unseen)), strict=True))
    deal = Deal(tuple(swapped.get(card, card) for card in line.deal.cards), line.deal.suits)
    assert hint(Line.of(deal, line.moves())) == hint(line)


@seeded
@given(lines())
def test_moves_that_were_undone_change_no_hint(line):
    ply = line.ply // 2
    assert hint(line.goto(ply)) == hint(Line.of(line.deal, line.moves(0, ply)))


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_hints_never_circle_wherever_the_player_leaves_off(suits, seed):
    rng = Random(seed)
    line = Line.of(shuffled(suits, rng))
    for _ in range(4):
        line = wander(follow(line, most=12), 3, rng)
    assert hint(follow(line)) is None


def test_hints_alone_win_most_one_suit_games():
    ends = [follow(Line.of(shuffled(1, Random(seed)))) for seed in range(10)]
    assert sum(end.position.won for end in ends) >= 7
