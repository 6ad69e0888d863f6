import pytest

from game.models import Deal
from game.runtime import limits
from game.runtime.counts import SharedCount
from game.runtime.refusal import Refusal
from game.runtime.solvers import wake
from game.runtime.threads import in_sql
from game.services.advice import coach
from tests.support.games import WIN_ROUTE
from tests.support.local import LocalClient


def tighten(monkeypatch, name, times):
    monkeypatch.setattr(getattr(limits, name), "amount", times)


async def test_new_players_are_limited_but_known_ones_come_back(store, monkeypatch):
    tighten(monkeypatch, "NEW_PLAYERS", 1)
    known = LocalClient()
    await known.reconnect()
    with pytest.raises(Refusal, match="rate_limited"):
        await LocalClient().reconnect()
    assert await in_sql(Deal.objects.count) == 1
    await known.reconnect()
    assert (await known.ask("new", suits=2))["type"] == "state"


async def test_new_games_are_limited_by_address_and_the_old_game_stays(player, monkeypatch):
    tighten(monkeypatch, "NEW_GAMES", 1)
    assert (await player.ask("new", suits=1, difficulty="hard"))["reason"] == "bank_empty"
    assert (await player.ask("new", suits=1))["type"] == "state"
    assert (await player.ask("new", suits=1))["code"] == "rate_limited"
    assert (await player.play(["d"]))["ply"] == 1
    player.seat.address = "192.0.2.1"
    assert (await player.ask("new", suits=1))["type"] == "state"


async def test_searches_are_limited(player, monkeypatch):
    monkeypatch.setattr(coach, "WAIT_SECONDS", 300)
    tighten(monkeypatch, "SEARCHES", 0)
    assert (await player.ask("coach"))["code"] == "rate_limited"
    assert not (await player.ask("sync"))["game"]["assisted"]
    await wake().close()


async def test_downloads_and_replay_pages_are_limited(player, monkeypatch):
    await player.play(WIN_ROUTE)
    for name, url in [
        ("DOWNLOADS", "/omat-tiedot/lataa/"),
        ("REPLAY_PAGES", f"/uusinta/{player.game['id']}/0/"),
    ]:
        tighten(monkeypatch, name, 1)
        assert [(await player.browser().get(url)).status_code for _ in range(2)] == [200, 429]


async def test_open_sockets_are_limited_and_a_closed_one_makes_room(store, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_SOCKETS", 1)
    await limits.open_socket("2001:db8::1")
    with pytest.raises(Refusal, match="rate_limited"):
        await limits.open_socket("2001:db8::2")
    for _ in range(2):
        await limits.close_socket("2001:db8::1")
    await limits.open_socket("2001:db8::2")
    await limits.close_socket("2001:db8::2")


@pytest.mark.parametrize("arrangement", ["redis"], indirect=True)
async def test_processes_share_what_they_hold_and_a_dead_ones_share_lapses(store, raw_redis):
    first, second = SharedCount("things"), SharedCount("things")
    assert [await process.take("a") for process in (first, first, second)] == [1, 2, 3]
    raw_redis.hset("spider:1:held:things:a", "dead", "50 1")
    await first.release("a")
    assert await second.take("a") == 3


def test_an_address_is_disguised_alike_however_it_is_written():
    assert limits.disguise("::ffff:192.0.2.7") == limits.disguise("192.0.2.7")
    assert limits.disguise("192.0.2.7") != limits.disguise("192.0.2.8")
    assert limits.disguise("2001:db8:0:1::1") != limits.disguise("2001:db8:0:2::1")
