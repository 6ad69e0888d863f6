from random import Random

import pytest

from game.engine.deal import DEAL_SIZE, shuffled
from game.engine.errors import Illegal, Malformed
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL, parse_move
from game.engine.rules import play
from game.engine.view import visible
from tests.engine.drawing import drawn, line_from, places, row, run
from tests.engine.games import corner_line

KING_TO_TWO = "KQJT98765432"
DEAL = shuffled(4, Random(1))


def test_the_opening_has_four_long_columns_and_only_the_last_cards_face_up():
    view = visible(Line.of(DEAL).position)
    assert [(hidden, len(cards)) for hidden, cards in view.columns] == [(5, 1)] * 4 + [(4, 1)] * 6
    assert (view.stock, view.score) == (50, 500)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("0>1:3", "not a group"),
        ("0>3:4", "not a group"),
        ("3>0:1", "not a group"),
        ("0>1:1", "7H does not go on TC"),
        ("4>2:1", "KD does not go on AS"),
        ("0>0:1", "there already"),
        ("d", "the stock is empty"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(move, cause):
    position = drawn("""
        [TS] 9S 8H 7H
        TC
        AS
        -
    """)
    with pytest.raises(Illegal, match=cause):
        play(position, parse_move(move))


@pytest.mark.parametrize("text", ["", "D", "1>2", "1>2:0", "10>2:1", "-1>2:1", "1>2:1\n", "١>2:1"])
def test_text_that_is_not_a_move_is_malformed(text):
    with pytest.raises(Malformed):
        parse_move(text)


def test_a_run_completed_by_a_stock_deal_leaves():
    before = drawn(f"[5C] {run('H', KING_TO_TWO)}", stock="AH" + " 3C" * 9)
    position = play(before, STOCK_DEAL)
    assert row(position.columns[0]) == "5C"
    assert (len(position.completed), position.score) == (1, 599)
    assert places(position) == places(before)


def test_two_runs_completed_by_one_stock_deal_leave_left_to_right():
    position = corner_line("one stock deal fills two empty columns").position
    assert [cards[0].suit for cards in position.completed] == ["H", "C"]
    assert places(position) == list(range(DEAL_SIZE))


@pytest.mark.parametrize(("score", "score_with_run"), [(500, 599), (1, 100), (0, 100)])
def test_one_undo_brings_back_a_run_the_turned_card_and_the_score(score, score_with_run):
    before = drawn(
        f"""
        [9D 5C] {run("H", KING_TO_TWO)}
        AH
        """,
        score=score,
    )
    line = line_from(before).play(parse_move("1>0:1"))
    assert (row(line.position.columns[0]), line.position.score) == ("[9D] 5C", score_with_run)
    assert line.goto(0).position == before


def test_two_stock_deals_are_two_undo_steps():
    line = Line.of(DEAL, [STOCK_DEAL, STOCK_DEAL])
    once = line.goto(line.ply - 1)
    twice = once.goto(once.ply - 1)
    assert [len(each.position.stock) for each in (line, once, twice)] == [30, 40, 50]


@pytest.mark.parametrize("ply", [-1, 2])
def test_the_cursor_stays_within_the_moves_made(ply):
    with pytest.raises(Illegal, match="no ply"):
        Line.of(DEAL, [STOCK_DEAL]).goto(ply)


def test_a_win_is_final():
    line = corner_line("a win with 1 suit")
    with pytest.raises(Illegal, match="final"):
        line.goto(line.ply - 1)
