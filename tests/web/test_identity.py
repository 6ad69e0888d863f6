"""A player stays who they are, and one who has gone stays gone."""

import asyncio
import re
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.request import Request

import django.test
import pytest
from django.http.cookie import parse_cookie

from game.models import Game, Player, Race
from game.runtime.outage import Unavailable
from game.runtime.threads import in_sql
from game.services.players import identity, merging, own_data, transfers
from tests.support.games import WIN_ROUTE
from tests.support.local import Browser, LocalClient

PAGES = ["/", "/yhteys/", "/2-maata/", "/strategia/", "/porukka/", "/omat-tiedot/alusta/"]


class Phone:
    """Keeps cookies by name and path, as a browser does, and can leave them out, as iOS does."""

    def __init__(self, token=None):
        self.jar = CookieJar()
        if token:
            self._keep("/", [f"{identity.COOKIE_NAME}={token}; Path=/"])

    def get(self, path, *, forgetfully=False):
        cookies = "" if forgetfully else self._header(path)
        response = django.test.Client().get(path, headers={"Cookie": cookies})
        self._keep(path, [cookie.OutputString() for cookie in response.cookies.values()])

    def tokens(self):
        """Who the socket and the pages take it for."""
        return {identity.token_in(parse_cookie(self._header(at))) for at in ("/ws/game/", "/")}

    def _header(self, path):
        self.jar.add_cookie_header(request := Request(f"http://site.test{path}"))
        return request.get_header("Cookie", "")

    def _keep(self, path, lines):
        headers = SimpleNamespace(get_all=lambda name, _: lines if name == "Set-Cookie" else [])
        answer = SimpleNamespace(info=lambda: headers)
        self.jar.extract_cookies(answer, Request(f"http://site.test{path}"))


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("earlier_visits", [0, 1, 2])
def test_a_request_without_its_cookies_destroys_none(db, path, earlier_visits):
    # With no visit, the cookie is as a release left it.
    phone = Phone(None if earlier_visits else identity.new_token())
    for _ in range(earlier_visits):
        phone.get("/")
    [token] = phone.tokens()
    assert token
    for _ in range(2):
        phone.get(path, forgetfully=True)
        assert phone.tokens() == {token}
    phone.get("/")
    kept = [(cookie.name, cookie.value) for cookie in phone.jar if "player" in cookie.name]
    assert kept == [(identity.COOKIE_NAME, token)]


async def merge(own, into):
    code = await in_sql(transfers.offer, into.token, "")
    await in_sql(transfers.accept, code, "", "browser", own.token)


async def test_no_way_in_revives_a_deleted_key(player):
    await in_sql(own_data.erase, player.key)
    host = await LocalClient().begin()
    code = (await host.ask("race", suits=1))["code"]
    for do, fields in [("race", {"suits": 1}), ("join", {"race": code}), ("new", {"suits": 1})]:
        assert (await player.ask(do, **fields))["reason"] == "erased"
    for path, form in [
        ("/kisa/", {"suits": 1, "difficulty": "easy"}),
        ("/porukka/", {"name": "Uusi"}),
        ("/strategia/1/", {}),
        ("/omat-tiedot/siirtokoodi/", {}),
    ]:
        assert "Tietosi on poistettu" in (await player.browser().post(path, form)).text
    assert not await in_sql(Player.objects.filter(key=player.key).exists)


async def test_an_open_socket_cannot_detach_a_merged_key(player):
    await merge(player, await LocalClient().begin())
    for do in ("race", "new"):
        assert (await player.ask(do, suits=1))["reason"] == "merged"
    assert not await in_sql(Player.objects.filter(key=player.key).exists)
    assert not await in_sql(Race.objects.exists)


async def test_a_win_in_the_middle_of_a_transfer_is_confirmed_only_if_stored(player, monkeypatch):
    await player.play(WIN_ROUTE[:-1])
    other, loop, wins = await LocalClient().begin(), asyncio.get_running_loop(), []
    real = merging.merge

    def merge_slowly(*players):
        wins.append(asyncio.run_coroutine_threadsafe(player.ask("move", move=WIN_ROUTE[-1]), loop))
        # Time for the win to get as far as the store lets it.
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.2), loop).result()
        real(*players)

    monkeypatch.setattr(merging, "merge", merge_slowly)
    await merge(player, other)
    [reply] = await asyncio.gather(asyncio.wrap_future(wins[0]), return_exceptions=True)
    confirmed = not isinstance(reply, Unavailable) and reply["type"] == "state"
    stored = await other.reconnect(game=player.game["id"])
    assert (stored["status"] == "won") == confirmed
    await other.play(WIN_ROUTE[stored["ply"] :])
    assert (await other.row()).status == "won"


async def test_a_transfer_that_is_refused_leaves_the_player_playing(player, monkeypatch):
    await player.play(WIN_ROUTE[:2])
    monkeypatch.setattr(merging, "merge", lambda *players: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await merge(player, await LocalClient().begin())
    assert (await player.reconnect())["ply"] == 2
    assert (await player.play(WIN_ROUTE[2:4]))["ply"] == 4


async def test_a_win_that_sql_does_not_take_is_not_confirmed(raw_redis, transactional_db):
    """As when Redis is back from a snapshot that is older than a deletion."""
    player = await LocalClient().begin()
    await player.play(WIN_ROUTE[:-1])
    await in_sql(Game.objects.all().delete)
    with pytest.raises(Unavailable):
        await player.ask("move", move=WIN_ROUTE[-1])


async def test_reloading_the_answer_to_a_deletion_spares_the_player_begun_since(player):
    page = await player.browser().get("/omat-tiedot/poista/")
    form = dict(re.findall(r'name="(owner)" value="(\w+)"', page.text))
    assert "erased." in (await player.browser().post("/omat-tiedot/poista/", form)).text
    newcomer = await LocalClient().begin()
    for browser in (newcomer.browser(), Browser()):
        again = await browser.post("/omat-tiedot/poista/", form)
        assert "erased." not in again.text
        assert identity.COOKIE_NAME not in again.cookies
    assert await in_sql(list, Player.objects.values_list("key", flat=True)) == [newcomer.key]


async def test_a_game_that_has_just_been_won_goes_with_its_player(player):
    won = await player.play(WIN_ROUTE)
    await in_sql(own_data.erase, player.key)
    assert (await player.ask("sync", game=won["id"]))["code"] == "not_found"
