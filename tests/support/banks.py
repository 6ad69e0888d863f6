"""Verified deals for tests, without waiting for the solver."""

import itertools
from random import Random

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.states import Verdict
from game.models import Deal
from game.services.deals.bank import store_verified
from game.solver.jobs import Appraised
from tests.support.games import GAMES

WINS = {game["suits"]: game for name, game in GAMES.items() if name.startswith("a win with")}


def variant(suits, seed):
    """A recorded win with its columns in another order: a different deal, and its route."""
    rng = Random(seed)
    # The four long columns stay on the left.
    order = rng.sample(range(4), 4) + rng.sample(range(4, 10), 6)
    cards = parse_deal(WINS[suits]["deal"]).cards
    rows = [cards[at : at + 10] for at in range(0, 50, 10)] + [cards[50:54]]
    rows += [cards[at : at + 10] for at in range(54, 104, 10)]
    text = "".join(row[column].name for row in rows for column in order[: len(row)])
    route = " ".join(
        move
        if move == "d"
        else f"{order.index(int(move[0]))}>{order.index(int(move[2]))}{move[3:]}"
        for move in WINS[suits]["moves"].split()
    )
    assert Line.of(parse_deal(text), parse_route(route)).position.won
    return text, route


def shelve(count=1, suits=1, grade="easy", shelf="pool", expert_won=True):
    deals, seeds = [], itertools.count(Deal.objects.count())
    while len(deals) < count:
        cards, route = variant(suits, next(seeds))
        # Among hundreds, two seeds give the same order.
        if Deal.objects.filter(cards=cards).exists():
            continue
        deals.append(Deal(cards=cards, suits=suits, shelf=shelf, expert_won=expert_won))
        deals[-1].expert_route = route if expert_won else ""
        store_verified(deals[-1], Appraised(0.5, grade, Verdict.WINNABLE, route))
    return deals
