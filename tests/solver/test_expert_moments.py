from random import Random

import pytest

from game.engine.deal import shuffled
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.rules import play_route
from game.solver.expert import moments
from game.solver.expert.moments import find_moments
from game.solver.expert.player import QUICK, play_out
from game.solver.expert.stretches import stretches
from game.solver.expert.trial import Tally, Trial
from game.solver.jobs import MOST_CHOICES, FoundMoments, Soundness

DEAL = shuffled(2, Random(3))
# All five deals, and not a move between them. On this shuffle a short trial shows the harm.
RECKLESS = Line.of(DEAL, parse_route("d d d d d"))


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(moments, "_MOST_TABLES", 3_000_000)


def test_dealing_blindly_is_a_mistake_that_fresh_reshuffles_confirm():
    found = find_moments(RECKLESS)
    assert [moment.ply for moment in found.moments] == sorted(m.ply for m in found.moments)
    mistakes = [moment for moment in found.moments if moment.mistake]
    assert mistakes
    for moment in mistakes:
        assert moment.move == "d" != moment.better.move
        assert moment.played_wins < moment.better_wins <= moment.reshuffles
    lines = parse_route(mistakes[0].line), parse_route(mistakes[0].better.line)
    trial = Trial(RECKLESS.position_at(mistakes[0].ply), 2, *lines, Random("fresh"))
    for _ in range(30):
        trial.play_once(QUICK)
    assert trial.tally.better_wins > trial.tally.played_wins


def test_a_review_is_the_same_every_time_and_agrees_with_its_choices(monkeypatch):
    monkeypatch.setattr(moments, "_MOST_TABLES", 1_000_000)
    found = find_moments(RECKLESS, [-1, 5, 3, 3, 0, 1, 2, 4])
    assert found == find_moments(RECKLESS, [3, 0, 1, 2])
    assert [choice.ply for choice in found.choices] == [3, 0, 1, 2][:MOST_CHOICES]
    by_ply = {moment.ply: moment for moment in found.moments}
    for choice in found.choices:
        assert (choice.moment is None) == (choice.soundness == Soundness.SOUND)
        assert by_ply.get(choice.ply, choice.moment) == choice.moment


def test_the_expert_finds_no_mistake_in_its_own_game():
    opening = Line.of(shuffled(4, Random(0)))
    line = Line.of(opening.deal, play_out(opening.position, 4).route)
    assert not any(moment.mistake for moment in find_moments(line).moments)


def test_a_game_without_moves_has_no_moments():
    assert find_moments(Line.of(DEAL), [0]) == FoundMoments([], [])


def test_only_the_last_move_of_a_stretch_shows_a_card():
    line = Line.of(DEAL, play_out(Line.of(DEAL).position, 2, QUICK).route)
    assert [ply for stretch in stretches(line) for ply in stretch] == list(range(line.ply))
    for stretch in stretches(line):
        first = line.position_at(stretch.start)
        last = play_route(first, line.moves(stretch.start, stretch.stop - 1))
        assert [c.hidden for c in last.columns] == [c.hidden for c in first.columns]
        assert last.stock == first.stock


def test_a_small_lead_is_not_clear():
    assert not Tally(reshuffles=50, played_wins=20, better_wins=23, splits=15).is_clear
    assert Tally(reshuffles=50, played_wins=10, better_wins=23, splits=15).is_clear
