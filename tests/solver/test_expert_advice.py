from random import Random

import pytest

from game.engine.deal import Deal, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import STOCK_DEAL, parse_move, parse_route
from game.engine.rules import legal_moves, play_route
from game.engine.view import visible
from game.solver.expert.advice import advise, forget_plans
from game.solver.expert.player import play_out
from game.solver.expert.stretches import stretch_start
from game.solver.jobs import Goal
from tests.support.games import LOST, WIN, WIN_ROUTE, shuttling


@pytest.fixture(scope="module")
def followed():
    """Each line of a game in which every hint was taken, with its hints."""
    line, steps = Line.of(shuffled(4, Random(0))), []
    while ideas := advise(line):
        steps.append((line, ideas))
        line = line.play(parse_move(ideas[0].move))
    return steps


def with_unseen_reshuffled(line, rng):
    position = line.position
    unseen = {*position.stock, *(card for column in position.columns for card in column.hidden)}
    places = [place for place, card in enumerate(line.deal.cards) if card in unseen]
    cards = list(line.deal.cards)
    for place, other in zip(places, rng.sample(places, len(places)), strict=True):
        cards[place] = line.deal.cards[other]
    return Line.of(parse_deal(str(Deal(tuple(cards), line.deal.suits))), line.moves())


def empty_columns(view):
    return sum(not column.cards for column in view.columns)


def test_following_hints_plays_the_experts_own_game(followed):
    route = tuple(parse_move(ideas[0].move) for _, ideas in followed)
    assert route == play_out(followed[0][0].position, 4).route


def test_reshuffling_the_unseen_cards_never_changes_the_advice(followed):
    for line, ideas in followed[::9]:
        forget_plans()
        assert advise(with_unseen_reshuffled(line, Random(line.ply))) == ideas


def test_ideas_are_legal_and_differ(followed):
    assert max(len(ideas) for _, ideas in followed) == 3
    for line, ideas in followed:
        assert len({idea.move for idea in ideas}) == len(ideas)
        for idea in ideas:
            assert idea.line.split()[0] == idea.move
            play_route(line.position, parse_route(idea.line))


def test_every_goal_is_reached_at_the_step_that_was_named(followed):
    for line, ideas in followed:
        for idea in ideas:
            assert 1 <= idea.step <= idea.steps
            route, left = parse_route(idea.line), idea.steps - idea.step + 1
            before = visible(line.position_at(line.ply - idea.step + 1))
            after = visible(play_route(line.position, route[:left]))
            match idea.goal:
                case Goal.TURNS_CARD:
                    assert after.columns[idea.column].hidden < before.columns[idea.column].hidden
                case Goal.FREES_COLUMN:
                    assert not after.columns[idea.column].cards
                    assert empty_columns(after) > empty_columns(before)
                case Goal.JOINS_SUIT:
                    assert after.columns[idea.column] != before.columns[idea.column]
                case Goal.COMPLETES_RUN:
                    assert len(after.completed) > len(before.completed)
                case Goal.DEALS:
                    assert route == (STOCK_DEAL,)
                case Goal.PREPARES_DEAL:
                    assert route[left] == STOCK_DEAL


def test_hints_lead_on_to_a_new_card_after_the_player_has_strayed(followed):
    rng = Random(0)
    for line, _ in followed[5::25]:
        for _ in range(rng.randrange(1, 12)):
            if moves := [move for move in legal_moves(line.position) if move != STOCK_DEAL]:
                line = line.play(rng.choice(moves))
        strayed = line.ply
        while stretch_start(line, line.ply) <= strayed and (ideas := advise(line)):
            line = line.play(parse_move(ideas[0].move))
            assert line.ply < strayed + 200


def test_a_long_wandering_still_gets_a_hint():
    line = Line.of(parse_deal(WIN["deal"]), map(parse_move, shuttling(2000)))
    assert parse_move(advise(line)[0].move) in legal_moves(line.position)


@pytest.mark.parametrize(
    ("deal", "moves"), [(WIN["deal"], " ".join(WIN_ROUTE)), (LOST["deal"], LOST["moves"])]
)
def test_a_finished_game_gets_no_hint(deal, moves):
    assert advise(Line.of(parse_deal(deal), parse_route(moves))) == []
