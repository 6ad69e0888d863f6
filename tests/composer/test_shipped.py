"""What is promised of the puzzles that ship."""

import io
import json
from collections import Counter

import pytest
from django.core.management import call_command

from game.composer.judging import LOWEST_LEVEL, beginners_line
from game.engine.deal import parse_deal
from game.engine.errors import Illegal
from game.engine.moves import parse_route
from game.engine.puzzle import Aim, Goal, solves
from game.services.deals import starters
from game.services.puzzles import shipped, stock
from game.web.exercises import LESSONS, position_of
from tests.support.puzzles import fewest_moves, first, start_of, trap


def printed(*flags):
    call_command("puzzles", *flags, stdout=(out := io.StringIO()))
    return list(map(json.loads, out.getvalue().splitlines()))


def test_there_are_a_thousand_of_every_kind_and_no_near_twins():
    lines = printed()
    assert len(lines) == len({line["id"] for line in lines}) == shipped.COUNT >= 1000
    assert {"id", "deal", "moves", "goal", "solution", "rating"} <= lines[0].keys()
    assert sum(len(line["solution"].split()) >= 6 for line in lines) >= 200
    assert {line["goal"] for line in lines} == set(Aim)
    suits = Counter(parse_deal(line["deal"]).suits for line in lines)
    assert min(suits[each] for each in (1, 2, 4)) >= 150
    assert len({(line["deal"], line["moves"].count("d")) for line in lines}) == len(lines)
    assert not {line["deal"] for line in lines} & {each.cards for each in starters.read()}


def test_each_solution_holds_and_the_beginner_solves_only_the_lowest_level():
    for puzzle in map(stock.row_of, shipped.read()):
        assert solves(puzzle.position, puzzle.target, parse_route(puzzle.solution))
        assert beginners_line(puzzle.position, puzzle.target)[1] == (puzzle.rating < LOWEST_LEVEL)


@pytest.mark.parametrize("goal", sorted(set(Aim) - {Aim.WIN}))
def test_a_plain_search_finds_nothing_shorter_and_a_tempting_move_fails(goal):
    for each in [each for each in shipped.read() if each.goal == goal][:4]:
        puzzle = stock.row_of(each)
        assert fewest_moves(puzzle, start_of(puzzle)) == puzzle.shortest
        assert trap(puzzle) != puzzle.solution.split()[0]


def test_remaking_them_gives_the_same_ones():
    assert printed("--remake", "--count", "3") == printed("--count", "3")


def test_a_turned_card_the_stock_and_moves_past_the_goal_are_refused():
    position = position_of(LESSONS["first"][0])
    for route in ("4>5:1 4>0:1", "4>5:1 d", "5>4:1"):
        with pytest.raises(Illegal):
            solves(position, Goal(Aim.RUN), parse_route(route))
    puzzle = first("card")
    assert not solves(puzzle.position, puzzle.target, parse_route(puzzle.solution)[:-1])
    with pytest.raises(Illegal):
        solves(position, Goal(Aim.CARD), parse_route("4>5:1 5>0:1"))
