import json
import re
from datetime import timedelta

import pytest

from game.models import DailyResult, Game, Player, Transfer
from game.runtime import limits
from game.runtime.threads import in_sql
from game.services.players import own_data
from game.services.players.identity import COOKIE_NAME
from tests.support.banks import shelve
from tests.support.games import WIN, WIN_ROUTE
from tests.support.local import Browser, LocalClient


async def offered_code(player):
    page = (await player.browser().post("/omat-tiedot/siirtokoodi/")).text
    assert "<svg" in page
    assert player.token not in page
    return re.search(r'data-part="code">(.*?)<', page)[1]


async def test_a_code_moves_the_game_after_a_confirmation_and_works_once(player):
    game = await player.play(["d"])
    code, tablet = await offered_code(player), Browser()
    stored = await in_sql(lambda: str(Transfer.objects.values().get()))
    assert code.replace(" ", "") not in stored
    assert player.token not in stored
    asked = await tablet.get("/siirto/", {"koodi": code.lower()})
    assert (asked.status_code, COOKIE_NAME in asked.cookies) == (200, False)
    # The reply to the first tap is lost.
    await tablet.post("/siirto/", {"koodi": code})
    del tablet.client.cookies[COOKIE_NAME]
    done = await tablet.post("/siirto/", {"koodi": code})
    assert (await LocalClient(done.cookies[COOKIE_NAME].value).reconnect())["columns"] == game[
        "columns"
    ]
    assert (await Browser().post("/siirto/", {"koodi": code})).status_code == 404


async def test_a_code_expires_and_guessing_is_stopped(player, time):
    code = await offered_code(player)
    time.shift(601)
    assert "vanhentunut" in await Browser().text(f"/siirto/?koodi={code}")
    code = await offered_code(player)
    for guess in range(limits.TRANSFER_TRIES.amount):
        await Browser().get("/siirto/", {"koodi": f"\x00{guess}"})
    assert (await Browser().get("/siirto/", {"koodi": code})).status_code == 429


async def test_the_other_browsers_history_is_announced_and_merged(store, time):
    await in_sql(shelve, shelf="reserve")
    old, new = [await LocalClient().open_daily() for _ in range(2)]
    earlier = await new.win(wasted=2)
    time.shift(60)
    await old.win()
    await new.begin()
    open_game = await new.play(["d", "d"])
    await store.checkpoint()
    code = await offered_code(old)
    assert "on jo 2 peliä" in await new.browser().text(f"/siirto/?koodi={code}")
    await new.play(["d"])
    await new.browser().post("/siirto/", {"koodi": code})
    assert (await old.reconnect(game=open_game["id"]))["ply"] == 3
    assert (await new.ask("undo"))["code"] == "not_found"
    assert await in_sql(Game.objects.filter(player=old.key).count) == 3
    result = await in_sql(DailyResult.objects.get)
    assert (result.player_id, result.score) == (old.key, earlier["score"])


async def test_a_browser_that_shares_its_games_is_told_that_the_other_follows(player):
    phone, third = Browser(), await LocalClient().begin()
    asking = f"/siirto/?koodi={await offered_code(third)}"
    assert "myös sillä laitteella" not in await player.browser().text(asking)
    await phone.post("/siirto/", {"koodi": await offered_code(player)})
    for browser in (phone, player.browser()):
        assert "myös sillä laitteella" in await browser.text(asking)


@pytest.mark.parametrize("coached", [0, 1], ids=["the code's maker", "its user"])
@pytest.mark.parametrize("moves", [0, 1])
async def test_the_coachs_mark_survives_a_merge(store, coached, moves):
    await in_sql(shelve)
    old, new = pair = LocalClient(), LocalClient()
    for player in pair:
        await player.reconnect()
    await pair[coached].play((await old.route())[:moves])
    await pair[coached].ask("coach")
    other = await pair[not coached].play(["d"])
    await new.browser().post("/siirto/", {"koodi": await offered_code(old)})
    assert (await old.reconnect(game=other["id"]))["assisted"]
    assert (await old.ask("new", deal=other["deal"]))["game"]["assisted"]


async def test_the_download_has_the_moves_but_no_token_or_cards(player):
    await player.play(WIN_ROUTE[:3])
    text = await player.browser().download()
    assert json.loads(text)["games"][0]["moves"].split() == WIN_ROUTE[:3]
    for secret in (player.token, player.key, WIN["deal"][:20]):
        assert secret not in text


async def test_deleting_leaves_only_anonymous_results(store):
    await in_sql(shelve, shelf="reserve")
    player = await LocalClient().open_daily()
    await player.win()
    await (await player.begin()).play(["d"])
    await store.checkpoint()
    await player.play(["d"])
    browser = player.browser()
    await browser.get("/omat-tiedot/poista/")
    assert await in_sql(Player.objects.count) == 1
    assert (await browser.post("/omat-tiedot/poista/")).cookies[COOKIE_NAME].value == ""
    assert (await player.ask("undo"))["code"] == "not_found"
    assert (await player.ask("new", suits=1))["code"] == "not_found"
    await store.checkpoint()
    rows = await in_sql(lambda: sorted(Game.objects.values_list("status", "player", "moves")))
    assert rows == [("given_up", None, ""), ("won", None, "")]
    assert "Lista odottaa ensimmäistä" in await Browser().text("/paivan-jako/")


@pytest.mark.parametrize(("away", "kept"), [(60, True), (399, True), (401, False)])
async def test_a_player_is_forgotten_400_days_after_their_last_day(time, player, store, away, kept):
    await player.connection.note()
    # Fifteen days in one open tab.
    for move in WIN_ROUTE[:15]:
        time.shift(timedelta(days=1))
        await player.play([move])
    await store.checkpoint()
    time.shift(timedelta(days=away))
    await in_sql(own_data.forget_absent)
    assert (await player.reconnect())["ply"] == (15 if kept else 0)


async def test_a_name_is_drawn_anew_and_never_typed(player):
    names = set()
    for _ in range(3):
        await player.browser().post("/omat-tiedot/uusi-nimi/", {"name": "<b>Typed</b>"})
        names.add((await in_sql(Player.objects.get)).name)
    assert len(names) > 1
    assert all(re.fullmatch(r"\w+ \w+ \d\d", name) for name in names)
