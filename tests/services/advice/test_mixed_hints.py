"""Whole games of hints, of which the expert gives some and the light hint the others."""

from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from game.engine.deal import parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import TableMove, parse_move, parse_route
from game.engine.rules import play, play_route
from game.services.advice.hints import Hinter
from game.solver.expert.advice import advise, advise_in_a_hurry
from tests.support.games import WIN

ask_expert = cache(advise)


async def hint(hinter, line, count, *, light, expert=ask_expert):
    game = SimpleNamespace(line=line, record=SimpleNamespace(id="game", hints=count))
    return (await hinter.choose(game, None if light else expert(line))).ideas


async def follow(deal, rng, light, reconnects=0, most=120, hurried=0):
    """Each line on the way, with its hint."""
    line, hinter, steps = Line.of(deal), Hinter(), []
    while line.ply < most:
        if rng.random() < reconnects:
            hinter = Hinter()
        expert = advise_in_a_hurry if hurried and rng.random() < hurried else ask_expert
        ideas = await hint(hinter, line, line.ply + 1, light=rng.random() < light, expert=expert)
        if not ideas:
            break
        steps.append((line, ideas))
        line = line.play(parse_move(ideas[0].move))
    return steps


@pytest.mark.parametrize(
    ("suits", "light", "reconnects", "hurried"),
    [(4, 0.25, 0, 0), (2, 0.5, 0, 0.5), (2, 0.5, 1, 0), (1, 0.25, 0.2, 0.5), (4, 0, 1, 1)],
)
async def test_following_hints_never_goes_back_to_a_table(suits, light, reconnects, hurried):
    steps = await follow(shuffled(suits, Random(5)), Random(0), light, reconnects, hurried=hurried)
    tables = [line.position.columns for line, _ in steps]
    assert len(set(tables)) == len(tables) > 50


async def test_the_experts_plan_goes_on_while_it_is_busy():
    steps = await follow(shuffled(2, Random(5)), Random(0), light=0, most=60)
    line = next(line for line, ideas in steps if len(ideas[0].plan.split()) > 4)
    hinter = Hinter()
    plan = (await hint(hinter, line, 1, light=False))[0].plan.split()
    for made, move in enumerate(plan[:-1], start=1):
        line = line.play(parse_move(move))
        assert (await hint(hinter, line, made + 1, light=True))[0].plan.split() == plan[made:]


async def test_a_bad_move_of_the_players_own_may_be_taken_back():
    steps = await follow(shuffled(1, Random(5)), Random(0), light=0)
    taken_back = 0
    for line, _ in steps:
        columns = line.position.columns
        empty = [at for at, column in enumerate(columns) if not column.cards]
        long = [at for at, (_, c) in enumerate(columns) if c[1:] and c[-1].continues(c[-2])]
        if empty and long:
            hinter = Hinter()
            await hint(hinter, line, 1, light=True)
            split = line.play(TableMove(long[0], empty[0], 1))
            ideas = await hint(hinter, split, 2, light=True)
            taken_back += play(split.position, parse_move(ideas[0].move)).columns == columns
    assert taken_back


@pytest.mark.parametrize("light", [0, 1])
async def test_reasons_differ_and_come_true(light):
    said = set()
    for line, ideas in await follow(parse_deal(WIN["deal"]), Random(0), light, most=300):
        assert len({idea.reason for idea in ideas}) == len(ideas)
        assert len({idea.principle for idea in ideas}) == len(ideas)
        for place, idea in enumerate(ideas):
            before = line.position
            play_route(before, parse_route(idea.plan))
            after, words = play(before, parse_move(idea.move)), idea.reason.split()
            said.add(words[0])
            if idea.move != "d":
                assert (words[0] == "Sarja") == (len(after.completed) > len(before.completed))
            if words[0] == "Pöydältä":
                assert (place, idea.move) == (0, "d")
            if words[0] == "Rivillä":
                column = int(words[1]) - 1
                assert len(after.columns[column].hidden) < len(before.columns[column].hidden)
            if words[0] == "Rivi":
                assert not after.columns[int(words[1]) - 1].cards
    assert said >= {"Rivillä", "Saman", "Pöydältä", "Sarja"}
