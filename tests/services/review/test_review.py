import asyncio
import json
from datetime import timedelta
from random import Random

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from benchmarks.deals import follow_hints
from game.engine.deal import shuffled
from game.engine.moves import pack, parse_move
from game.models import Deal, Game, Rehearsal, Review, Stage
from game.runtime import solvers
from game.runtime.solvers import Failed, SolverPool
from game.runtime.threads import in_sql
from game.services.players import own_data
from game.services.review import queue, reviews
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
    pool = SolverPool(1)
    try:
        await queue.review_waiting(pool)
        await queue.solve_waiting(pool)
    finally:
        await pool.close()


async def stored(player):
    return await in_sql(Review.objects.get, game=player.game["id"])


async def test_a_lost_game_is_reviewed_unasked_and_teaches(transactional_db, settings):
    line = follow_hints(shuffled(4, Random(3)))
    player = await LocalClient().begin(str(line.deal))
    await player.play(map(str, line.moves()))
    await player.play(["give_up"])
    await in_sql(queue.queue_ended)
    await work()
    browser, review = player.browser(), await stored(player)
    address = await asked(player)
    found = (await browser.get(address)).json()["found"]
    assert (review.asked_at, (await stored(player)).stage) == (None, Stage.DONE)
    assert (found["skill"], found["luck"]) == (review.skill, review.findings["luck"])
    assert len(found["chances"]) == line.plies + 1
    statistics = await browser.text("/omat-tilastot/")
    assert f"taitosi viime pelissä {review.skill} " in statistics
    assert any(f"Harjoittele tätä: {each['name']}" in statistics for each in found["moments"])

    async def tried(ply, route):
        return await browser.get(f"{address}yritys/", {"ply": ply, "route": " ".join(route)})

    settings.SOLVERS, mistake = 1, found["moments"][0]
    ply, better = mistake["ply"], [step["move"] for step in mistake["line"]]
    try:
        async with solvers.wake_hinter().borrow(300):
            pass
        due = {"review_id": player.game["id"], "ply": ply, "due_at": timezone.now()}
        await in_sql(Rehearsal.objects.create, **due)
        assert (await tried(ply, mistake["played"])).json()["grade"] == "same"
        assert (await in_sql(Rehearsal.objects.get)).due_at
        assert (await tried(ply, better)).json() == {"grade": "best", "chance": mistake["before"]}
        assert (await in_sql(Rehearsal.objects.get)).due_at is None
    finally:
        await solvers.wake_hinter().close()
    for bad in ((ply, []), (ply, ["0>0:1"]), (ply, ["d"] * 6), (ply, ["x"]), (line.plies, ["d"])):
        assert (await tried(*bad)).status_code == 409

    answer = await browser.post(f"{address}jatka/", {"ply": ply, "route": " ".join(better)})
    practice = await in_sql(Game.objects.get, id=answer.url.split("/")[2])
    assert practice.moves == line.packed[: 3 * ply] + "".join(map(pack, map(parse_move, better)))
    assert not (await in_sql(Game.objects.get, id=review.pk)).assisted


async def test_the_solver_speaks_only_on_request_and_counts_as_the_coach(transactional_db):
    player = await LocalClient().begin(LOST["deal"])
    await player.play(LOST["moves"].split())
    browser, address = player.browser(), await asked(player)
    await work()
    assert (await browser.get(address)).json()["verdict"] is None
    await in_sql(Deal.objects.update, expert_route="d")
    assert (await browser.get(f"{page_of(player)}asiantuntija/0/")).status_code == 404
    assert not (await player.row()).assisted
    await browser.post(f"{address}ratkaise/")
    assert (await player.row()).assisted
    await work()
    assert (await browser.get(address)).json()["verdict"]["ply"] < 5
    assert "Asiantuntijan peli" in await browser.text(f"{page_of(player)}asiantuntija/")
    assert (await browser.get(f"{page_of(player)}asiantuntija/0/")).json()["frames"]


async def test_only_ended_uncontested_games_are_queued_unasked_and_come_last(player, monkeypatch):
    await player.play(WIN_ROUTE[:12])
    await in_sql(queue.queue_ended)
    await player.play(["give_up"])
    await in_sql(Deal.objects.update, contested_until=timezone.now() + timedelta(hours=1))
    await in_sql(queue.queue_ended)
    assert await count(Review) == 0
    await in_sql(Deal.objects.update, contested_until=timezone.now())
    await in_sql(queue.queue_ended)
    waiting = await LocalClient().begin()
    await waiting.play(["d"])
    await asked(waiting)
    order = []

    async def note(_, review):
        order.append(review.pk)
        await in_sql(Review.objects.filter(pk=review.pk).update, stage=Stage.DONE)

    monkeypatch.setattr(queue, "_review", note)
    await work()
    await in_sql(queue.queue_ended)
    await work()
    assert order == [waiting.game["id"], player.game["id"]]


@pytest.mark.parametrize(
    ("released", "fields", "hinted", "knew_cards"),
    [
        (False, {"hints": 1, "hinted": [2], "undos": 1}, [2], False),
        (False, {"undos": 1, "taken_back": [7]}, [], True),
        (False, {"assisted": True}, None, False),
        (True, {"hints": 1}, None, False),
        (True, {"restarts": 1}, [], True),
    ],
)
async def test_help_hides_skill_or_luck(transactional_db, released, fields, hinted, knew_cards):
    player = await LocalClient().begin()
    await player.play(WIN_ROUTE[:3])
    await in_sql(Game.objects.update, **fields)
    if released:
        noted = MigrationRecorder.Migration.objects.filter(app="game", name__startswith="0014")
        before = (await in_sql(noted.get)).applied - timedelta(days=1)
        await in_sql(Game.objects.update, started_at=before)
    await asked(player)
    review = await stored(player)
    assert (review.hinted, review.knew_cards) == (hinted, knew_cards)


async def test_help_after_a_dead_ends_review_leaves_the_lost_game_its_skill(player):
    await player.play(WIN_ROUTE[:12])
    address = await asked(player)
    await in_sql(Review.objects.update, stage=Stage.DONE, findings={"version": 2}, skill=60)
    await player.browser().post(f"{address}jatka/", {"ply": 2})
    assert not await in_sql(Review.objects.counted().exists)
    await player.reconnect(game=player.game["id"])
    assert (await player.play(["give_up"]))["assisted"]
    await in_sql(queue.queue_ended)
    assert (await in_sql(Review.objects.counted().get)).skill == 60


async def test_an_earlier_releases_review_is_worked_out_anew_when_opened(player):
    await player.play(WIN_ROUTE[:3])
    address = await asked(player)
    old = {"findings": {"moments": [], "choices": []}, "solved": True, "revealed": True}
    await in_sql(Review.objects.update, stage=Stage.DONE, winnable_to=3, **old)
    await asked(player)
    told = (await player.browser().get(address)).json()
    assert (told["stage"], told["found"]) == ("queued", None)
    assert told["verdict"]["sentence"] == "Peli oli voitettavissa loppuun asti."
    assert (await stored(player)).revealed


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


async def test_an_unfinished_games_review_is_one_hint_however_often_it_is_asked(player):
    await player.play(WIN_ROUTE[:3])
    await player.browser().get(page_of(player))
    assert await count(Review) == 0
    ask = (reviews.ask, player.key, "", player.game["id"])
    await asyncio.gather(in_sql(*ask), in_sql(*ask))
    game = await player.reconnect()
    assert (await count(Review), game["hints"], game["assisted"]) == (1, 1, False)


@pytest.mark.parametrize("revealed", [False, True])
async def test_a_win_keeps_its_result_and_only_the_solver_marks_later_games(player, revealed):
    await player.play(WIN_ROUTE)
    findings = await asked(player)
    if revealed:
        await in_sql(Review.objects.update, stage=Stage.DONE, findings={"version": 2})
        await player.browser().post(f"{findings}ratkaise/")
    won = await player.row()
    assert (won.assisted, won.hints) == (False, 0)
    end = await player.browser().post(f"{findings}jatka/", {"ply": len(WIN_ROUTE)})
    assert end.status_code == 409
    assert (await player.ask("restart"))["game"]["assisted"] == revealed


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
    monkeypatch.setattr(reviews, "MOST_PENDING", 0)
    await player.play(["d"])
    assert (await player.browser().post(page_of(player))).status_code == 429
    assert (await count(Review), (await player.row()).assisted) == (0, False)


async def test_a_page_left_open_is_never_answered_about_a_newer_line(player):
    await player.play(WIN_ROUTE[:3])
    browser, old = player.browser(), await asked(player)
    await player.play(WIN_ROUTE[3:5])
    assert len((await browser.get(f"{old}0/")).json()["frames"]) == 4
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

    monkeypatch.setattr(queue, "_review", crash)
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
