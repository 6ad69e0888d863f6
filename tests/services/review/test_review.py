import asyncio
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine.moves import pack, parse_move
from game.engine.states import Verdict
from game.models import Deal, Game, Review
from game.runtime.solvers import Failed, SolverPool
from game.runtime.threads import in_sql
from game.services.players import own_data
from game.services.review import asking, working
from game.services.review.report import report
from game.services.review.strip import Strip
from tests.support.games import LOST, WIN_ROUTE, shuttling
from tests.support.local import LocalClient


def page_of(player):
    return f"/lapikaynti/{player.game['id']}/"


async def count(model):
    return await in_sql(model.objects.count)


async def asked(player):
    assert (await player.browser().post(page_of(player))).status_code == 302
    review = await in_sql(Review.objects.get, game=player.game["id"])
    return f"{page_of(player)}{review.tag}/"


async def work():
    solvers = SolverPool(1)
    try:
        await working.work_through(solvers)
    finally:
        await solvers.close()


@pytest.mark.parametrize(("last", "lost"), [(-1, 0), (0, 1), (70, 71), (30, 4000), (5000, 5001)])
def test_few_searches_find_both_borders_of_the_longest_game(last, lost):
    strip, searches = Strip(5000), 0
    while (ply := strip.next_ply()) is not None:
        undecided = Verdict.LOST if ply >= lost else Verdict.UNKNOWN
        strip.learn(ply, Verdict.WINNABLE if ply <= last else undecided)
        searches += 1
    assert (strip.gap.start, strip.gap.stop) == (last + 1, lost)
    assert searches <= 26


async def test_a_lost_game_is_reviewed_and_the_experts_game_can_be_watched(transactional_db):
    player = await LocalClient().begin(LOST["deal"])
    await player.play(LOST["moves"].split())
    browser, findings = player.browser(), await asked(player)
    await work()
    found = (await browser.get(findings)).json()
    assert found["stage"] == "done"
    assert found["winnable_to"] < found["lost_from"] <= 5
    assert found["expert_won"] is not None
    assert len((await browser.get(f"{findings}0/")).json()["frames"]) == 6
    assert "Asiantuntijan peli" in await browser.text(f"{page_of(player)}asiantuntija/")
    assert (await browser.get(f"{page_of(player)}asiantuntija/0/")).json()["frames"]


async def test_the_download_has_a_games_review(transactional_db):
    player = await LocalClient().begin(LOST["deal"])
    await player.play(LOST["moves"].split())
    assert json.loads(await player.browser().download())["games"][0]["review"] is None
    await asked(player)
    await in_sql(Review.objects.update, winnable_to=2)
    review = json.loads(await player.browser().download())["games"][0]["review"]
    assert (review["moves"], review["winnable_to"]) == (LOST["moves"], 2)


async def test_the_longest_game_is_reviewed_and_continued(transactional_db):
    player = await LocalClient().begin()
    moves = "".join(pack(parse_move(move)) for move in shuttling(5000))
    await in_sql(Game.objects.update, moves=moves, ply=5000)
    findings = await asked(player)
    await work()
    assert (await player.browser().get(findings)).json()["stage"] == "done"
    assert (await player.browser().post(f"{findings}jatka/", {"ply": 4999})).status_code == 302


async def test_looking_changes_nothing_and_asking_twice_makes_one_review(player):
    await player.play(WIN_ROUTE[:3])
    assert "merkitään avustetuiksi" in await player.browser().text(page_of(player))
    assert (await count(Review), (await player.row()).assisted) == (0, False)
    ask = (asking.ask, player.key, "", player.game["id"])
    await asyncio.gather(in_sql(*ask), in_sql(*ask))
    assert (await count(Review), (await player.row()).assisted) == (1, True)


async def test_a_win_keeps_its_result_and_later_games_inherit_the_mark(player):
    await player.play(WIN_ROUTE)
    findings = await asked(player)
    assert not (await player.row()).assisted
    end = await player.browser().post(f"{findings}jatka/", {"ply": len(WIN_ROUTE)})
    assert end.status_code == 409
    assert (await player.ask("restart"))["game"]["assisted"]


async def test_another_players_game_and_a_contested_deal_are_refused(player):
    await player.play(["d"])
    stranger = (await LocalClient().begin()).browser()
    assert (await stranger.post(page_of(player))).status_code == 404
    await in_sql(Deal.objects.update, contested_until=timezone.now() + timedelta(hours=1))
    assert (await player.browser().post(page_of(player))).status_code == 403
    assert (await player.ask("branch", ply=0))["code"] == "coach_closed"
    assert (await count(Review), await count(Game)) == (0, 2)
    assert not (await player.row()).assisted


async def test_a_full_queue_refuses_and_marks_nothing(player, monkeypatch):
    monkeypatch.setattr(asking, "MOST_PENDING", 0)
    await player.play(["d"])
    assert (await player.browser().post(page_of(player))).status_code == 429
    assert (await count(Review), (await player.row()).assisted) == (0, False)


async def test_a_page_left_open_is_never_answered_about_a_newer_line(player):
    await player.play(WIN_ROUTE[:3])
    browser, old = player.browser(), await asked(player)
    await player.play(WIN_ROUTE[3:5])
    assert len((await browser.get(f"{old}0/")).json()["frames"]) == 4
    assert "Peli on muuttunut" in await browser.text(page_of(player))
    assert await asked(player) != old
    assert (await browser.post(f"{old}jatka/", {"ply": 1})).status_code == 404


async def test_going_on_makes_one_assisted_game_and_keeps_the_first(player):
    first = await player.play(WIN_ROUTE[:6])
    tag = (await asked(player)).split("/")[-2]
    go_on = (f"/lapikaynti/{first['id']}/{tag}/jatka/", {"ply": 2})
    one, other = await asyncio.gather(*(player.browser().post(*go_on) for _ in range(2)))
    assert one.url == other.url
    second = await player.reconnect(game=one.url.split("/")[2])
    assert (second["plies"], second["assisted"]) == (2, True)
    assert second["origin"] == f"/lapikaynti/{first['id']}/"
    await player.play(["d"])
    assert (await player.reconnect(game=first["id"]))["ply"] == 6
    assert (await player.ask("branch", ply=2))["game"]["id"] != second["id"]


async def test_a_ply_outside_the_game_begins_nothing(player):
    await player.play(["d"])
    findings = await asked(player)
    for ply in (-1, 2, "x", ""):
        assert (await player.browser().post(f"{findings}jatka/", {"ply": ply})).status_code == 409
    assert await count(Game) == 1


async def test_a_review_that_keeps_failing_ends_and_can_be_asked_again(player, monkeypatch):
    async def crash(*_):
        raise Failed

    monkeypatch.setattr(working, "_review", crash)
    await player.play(["d"])
    findings = await asked(player)
    await work()
    assert (await player.browser().get(findings)).json()["stage"] == "failed"
    assert (await player.browser().get(await asked(player))).json()["stage"] == "queued"


async def test_reviews_go_with_the_player(player):
    await player.play(["d"])
    await asked(player)
    await in_sql(own_data.forget, player.key)
    assert await count(Review) == 0


@pytest.mark.parametrize(
    ("mistake", "lost_from", "cause"),
    [(None, 2, "luck"), (False, 2, "doubt"), (True, 2, "mistake"), (None, 3, None)],
)
def test_only_a_proved_loss_has_a_cause_and_only_a_trial_makes_a_mistake(mistake, lost_from, cause):
    idea = {"move": "d", "line": "d", "goal": "deals", "column": None, "step": 1, "steps": 1}
    moment = {"ply": 0, "move": "d", "line": "d d", "better": idea, "mistake": mistake}
    moment |= {"reshuffles": 9, "played_wins": 1, "better_wins": 2}
    choices = [{"ply": 1, "soundness": "sound"}]
    review = Review(
        game=Game(deal=Deal(cards=LOST["deal"])),
        moves="---" * 5,
        winnable_to=1,
        lost_from=lost_from,
        findings={"moments": [] if mistake is None else [moment], "choices": choices},
    )
    assert report(review)["cause"] == cause
