from itertools import count
from random import Random

import numpy as np

from game.engine.deal import parse_deal, shuffled
from game.engine.position import Column, opening
from game.services.deals import starters
from game.solver.expert.player import play_out
from game.solver.grading import ease_of, grade_of
from game.solver.jobs import Appraise
from game.solver.moves import MOST_OPTIONS, OPTION
from game.solver.playout import _improve, play_blind
from game.solver.process import answer
from game.solver.table import table_of
from game.solver.weights import blind_costs


def test_the_blind_players_choice_does_not_depend_on_hidden_cards():
    def heights_after_one_choice(position):
        # Playing no games only seeds the generator.
        play_blind(position, 0)
        scratch = table_of(position, blind_costs()).repeat(3)
        _improve(scratch, blind_costs(), np.empty(MOST_OPTIONS, OPTION))
        return scratch[0]["height"].tolist()

    choices = set()
    for seed in range(30):
        position = opening(shuffled(2, Random(seed)))
        unseen = [card for column in position.columns for card in column.hidden]
        unseen += position.stock
        Random(seed).shuffle(unseen)
        columns = [Column(tuple(unseen.pop() for _ in c.hidden), c.cards) for c in position.columns]
        other = position._replace(columns=tuple(columns), stock=tuple(unseen))
        assert heights_after_one_choice(other) == heights_after_one_choice(position)
        choices.add(tuple(heights_after_one_choice(position)))
    assert len(choices) > 20


def test_a_deal_always_gets_the_same_grade_and_every_grade_occurs():
    deals = [shuffled(4, Random(seed)) for seed in range(12)]
    eases = [ease_of(deal) for deal in deals]
    assert ease_of(deals[0]) == eases[0]
    assert [grade_of(4, ease) for ease in (min(eases), max(eases))] == ["hard", "easy"]
    assert "medium" in {grade_of(4, ease) for ease in eases}


def test_a_deal_that_the_expert_loses_is_not_easy_whatever_its_ease():
    deals = (shuffled(4, Random(seed)) for seed in count())
    seems_easy = (deal for deal in deals if grade_of(4, ease_of(deal)) == "easy")
    lost = next(deal for deal in seems_easy if not play_out(opening(deal), 4).won)
    assert answer(Appraise(str(lost), ["easy"], 1)).grade == "medium"


def test_the_expert_wins_every_easy_starter():
    deals = [parse_deal(each.cards) for each in starters.read() if each.grade == "easy"]
    assert [play_out(opening(deal), deal.suits).won for deal in deals] == [True] * 30
