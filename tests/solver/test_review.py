from itertools import pairwise
from random import Random

import pytest

from benchmarks.deals import follow_hints
from game.engine.deal import Deal, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL, parse_route
from game.engine.rules import play, play_route
from game.solver.expert.player import QUICK, play_out
from game.solver.expert.stretches import unseen_count
from game.solver.expert.trial import Trial, reshuffled
from game.solver.review.findings import Grade
from game.solver.review.game import review
from game.solver.review.judge import Judge
from game.solver.review.luck import luck_of
from game.solver.review.moments import judge_try
from tests.support.games import LOST, WIN, shuttling

DEAL = shuffled(2, Random(3))
# All five deals, and not a move between them.
RECKLESS = Line.of(DEAL, parse_route("d d d d d"))


@pytest.fixture(scope="module")
def light():
    line = follow_hints(shuffled(4, Random(1)))
    return line, review(line)


@pytest.fixture(scope="module")
def expert():
    opening = Line.of(shuffled(4, Random(0)))
    return review(Line.of(opening.deal, play_out(opening.position, 4).route))


def test_the_expert_makes_no_mistake_and_outplays_the_light_hint(expert, light):
    assert expert.mistakes == []
    assert expert.finds
    assert expert.skill > 90 > light[1].skill


def test_only_a_move_that_shows_a_card_changes_the_chance_by_more_than_its_cost(light):
    line, found = light
    assert len(found.chances) == len(found.costs) + 1 == line.ply + 1
    for ply, (before, after) in enumerate(pairwise(found.chances)):
        assert 0 <= found.costs[ply] <= before <= 1
        if unseen_count(line.position_at(ply)) == unseen_count(line.position_at(ply + 1)):
            assert before - found.costs[ply] == pytest.approx(after)


def test_a_mistake_agrees_with_the_graph(light):
    line, found = light
    assert found.mistakes
    for mistake in found.mistakes:
        played = parse_route(mistake.played)
        assert played == line.moves(mistake.ply, mistake.ply + len(played))
        assert mistake.before == found.chances[mistake.ply]
        assert mistake.cost == pytest.approx(sum(found.costs[mistake.ply :][: len(played)]))
        play_route(line.position_at(mistake.ply), parse_route(mistake.better))


def test_the_cards_that_stayed_unseen_change_nothing(light):
    whole, _ = light
    line = Line.of(whole.deal, whole.moves(0, 30))
    end = line.position
    places = [card.place for card in (*end.stock, *(c for pile, _ in end.columns for c in pile))]
    cards = list(line.deal.cards)
    for place, other in zip(places, reversed(places), strict=True):
        cards[place] = line.deal.cards[other]
    twin = Line.of(parse_deal(str(Deal(tuple(cards), 4))), line.moves())
    assert review(twin) == review(line)


def test_hinted_decisions_are_no_mistakes_and_earn_no_skill(light):
    line, found = light
    plies = [mistake.ply for mistake in found.mistakes]
    helped = review(line, plies)
    assert not {mistake.ply for mistake in helped.mistakes} & set(plies)
    assert helped.decisions == found.decisions - len(plies)
    led = review(line, range(line.ply))
    assert (led.skill, led.mistakes, led.finds, led.luck) == (None, [], [], found.luck)


def test_a_game_of_a_few_moves_has_no_skill():
    assert review(RECKLESS).skill is None
    unplayed = review(Line.of(DEAL))
    assert (unplayed.skill, unplayed.luck, len(unplayed.chances)) == (None, 0, 1)


def test_a_dead_end_has_no_chance():
    found = review(Line.of(parse_deal(LOST["deal"]), parse_route(LOST["moves"])))
    assert (found.chances[-1], found.lost_in_win) == (0, None)


def test_moving_a_card_to_and_fro_costs_no_more_for_being_repeated():
    short, long = (
        review(Line.of(parse_deal(WIN["deal"]), parse_route(" ".join(shuttling(plies)))))
        for plies in (20, 2000)
    )
    assert long.lost == short.lost


def test_the_luck_of_a_turned_card_averages_zero(light):
    line, _ = light
    judge, rng = Judge(4, QUICK), Random(0)
    (move,) = line.moves(0, 1)
    start = line.position_at(0)
    assert move != STOCK_DEAL
    assert unseen_count(play(start, move)) < unseen_count(start)
    lucks = [luck_of(judge, reshuffled(start, rng), move, 4) for _ in range(300)]
    assert abs(sum(lucks) / len(lucks)) < 0.015 < max(lucks)


def test_dealing_blindly_is_a_mistake_that_fresh_reshuffles_confirm():
    mistake = max(review(RECKLESS).mistakes, key=lambda mistake: mistake.cost)
    lines = parse_route(mistake.played), parse_route(mistake.better)
    trial = Trial(RECKLESS.position_at(mistake.ply), 2, *lines, Random("fresh"))
    for _ in range(30):
        trial.play_once(QUICK)
    assert trial.tally.better_wins > trial.tally.played_wins


def test_a_try_is_graded_against_both_lines(light):
    line, found = light
    for mistake in found.mistakes:
        start, better = Line.of(line.deal, line.moves(0, mistake.ply)), parse_route(mistake.better)
        assert judge_try(start, mistake, better).grade == Grade.BEST
        assert judge_try(start, mistake, better[:-1]).grade == Grade.ON_TRACK
        again = judge_try(start, mistake, parse_route(mistake.played))
        assert (again.grade, again.principle) == (Grade.SAME, mistake.principle)
