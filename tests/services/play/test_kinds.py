"""What each kind of game counts for."""

from datetime import timedelta

from django.utils import translation

from game.models import DealFigures, PlayerFigures
from game.runtime.threads import in_sql
from game.services.players import history
from game.services.stats import counting, returning
from tests.support.banks import shelve
from tests.support.games import WIN_ROUTE
from tests.support.local import LocalClient


async def figures_of(player):
    return (await in_sql(history.figures, player.key))[0]


async def test_a_continued_game_counts_nowhere_and_displaces_nothing(player):
    await player.play(WIN_ROUTE)
    await player.ask("restart")
    won = await player.play(WIN_ROUTE)
    practice = (await player.ask("branch", ply=10))["game"]
    assert (practice["kind"], practice["origin"]) == ("practice", f"/peli/{won['id']}/")
    await player.play(WIN_ROUTE[10:12])
    assert (await LocalClient(player.token).reconnect(kind="casual"))["id"] == won["id"]
    await player.ask("new", suits=1)
    assert (await player.reconnect(game=practice["id"]))["status"] == "playing"

    figures = await figures_of(player)
    assert (figures.played, figures.streaks) == (2, (2, 2))
    await in_sql(counting.refresh)
    assert (await in_sql(DealFigures.objects.get)).win_rate == 1


async def test_practice_has_its_own_clock_and_restarts_where_it_began(time, player):
    await player.play(WIN_ROUTE[:5])
    time.shift(5)
    await player.play(WIN_ROUTE[5:12])
    practice = (await player.ask("branch", ply=10))["game"]
    assert practice["clock"] == {"ms": 0, "running": False}
    await player.ask("undo")
    assert (await player.ask("restart"))["game"]["ply"] == 10
    await player.play(WIN_ROUTE[10:13])
    restarted = (await player.ask("restart"))["game"]
    assert (restarted["ply"], restarted["left_ply"]) == (10, 13)
    await player.ask("goto", ply=8)
    assert (await player.play(WIN_ROUTE[8:]))["start_ply"] == 8
    again = (await player.ask("restart"))["game"]
    assert (again["kind"], again["ply"], again["origin"]) == ("practice", 8, practice["origin"])


async def test_a_worked_position_makes_no_player_of_the_day_and_leads_back(store):
    reader = LocalClient()
    game_id = (await reader.browser().post("/strategia/1/")).url.split("/")[2]
    with translation.override("en"):
        game = await reader.reconnect(game=game_id)
    assert game["origin"] == "/en/strategy/"
    await reader.play(game["legal"][:1])
    await in_sql(returning.count)
    assert await in_sql(set, PlayerFigures.objects.values_list("players", flat=True)) == {0}


async def test_streaks_go_by_when_games_ended(time, player):
    await in_sql(shelve, shelf="reserve")
    await player.play(WIN_ROUTE)
    time.shift(60)
    await player.ask("restart")
    left = await player.play(WIN_ROUTE[:3])
    time.shift(60)
    await (await player.open_daily()).win()
    time.shift(60)
    await player.ask("new", suits=1, give_up=left["id"])
    assert (await figures_of(player)).streaks == (0, 2)


async def test_a_restarted_daily_replays_up_to_its_furthest_table(time, store, player):
    await in_sql(shelve, shelf="reserve")
    await player.open_daily()
    await player.play((await player.route())[:9])
    await player.ask("restart")
    await store.checkpoint()
    time.shift(timedelta(days=2))
    address = f"/uusinta/{player.game['id']}/"
    assert (await player.browser().get(address)).status_code == 200
    assert len((await player.browser().get(f"{address}0/")).json()["frames"]) == 10


async def test_a_game_remembers_its_hints_and_the_cards_taken_back(player):
    await player.play(WIN_ROUTE[:5])
    await player.ask("hint")
    await player.play(["d"])
    await player.ask("hint")
    for do in ("undo", "redo", "undo"):
        await player.ask(do)
    await player.play(WIN_ROUTE[5:6])
    record = (await player.seat.load(player.game["id"])).record
    assert (record.hinted, record.taken_back) == ((5,), tuple(range(64, 74)))
