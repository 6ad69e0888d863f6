"""Wins that reach PostgreSQL in another order than they were made in."""

import re
import time
from contextlib import ExitStack

from tests.faults.visits import visit
from tests.support.clients import Client
from tests.support.servers import wait_until


def take_seat(racer, code):
    racer.id = racer.ask("join", race=code)["you"]
    while racer.game["race"] != code:
        racer.receive()


def test_places_follow_winning_times_over_an_outage(production):
    site, code = production.site, production.races["three"]
    *opening, last = production.facts["race_route"].split()
    with ExitStack() as stack:
        racers = [stack.enter_context(Client(site, token)) for token in production.racer_tokens]
        for racer in racers:
            take_seat(racer, code)
            racer.play(opening)
        # Neither the order of joining nor that of resending is then the right answer.
        winners = [racers[1], racers[2], racers[0]]
        versions = {racer: racer.game["version"] for racer in racers}

        production.postgres.stop()
        try:
            sent = {}
            for racer in winners:
                sent[racer] = racer.send("move", move=last)
                time.sleep(0.4)
            codes = [racer.reply_to(sent[racer]).get("code") for racer in winners]
        finally:
            production.postgres.start()
        assert codes == ["unavailable"] * 3

        wait_until(lambda: visit(site, "/healthz").status == 200)
        for racer in reversed(winners):
            racer.ask("move", move=last, version=versions[racer])
            assert racer.game["status"] == "won"
        told = {entry["id"]: entry for entry in racers[0].ask("join", race=code)["racers"]}

    ids = [racer.id for racer in winners]
    assert sorted(ids, key=lambda racer: told[racer]["progress"]["ms"]) == ids
    assert [told[racer]["place"] for racer in ids] == [1, 2, 3]
    places = list(zip(ids, (1, 2, 3), strict=True))
    page = visit(site, f"/kisa/{code}/").text
    shown = re.findall(r'data-racer="(\d+)"[^>]*>\s*<b><span class="rank">(\d)', page)
    assert [(int(racer), int(place)) for racer, place in shown] == places
    query = "SELECT id, finish FROM game_racer WHERE race_id = %s ORDER BY finish"
    assert production.rows(query, code) == places
