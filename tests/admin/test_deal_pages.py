import django.test
import pytest
from django.urls import reverse

from game.admin.games import Newest
from game.models import Game
from game.runtime.threads import in_sql
from game.services.players import own_data
from game.services.stats import counting
from tests.support.banks import shelve
from tests.support.crowds import made_up_game
from tests.support.games import WIN
from tests.support.local import Browser, LocalClient
from tests.support.moderators import client_of, make_staff

ROUTE = WIN["moves"].split()


def url(name, *args):
    return reverse(f"admin:game_{name}", args=args)


async def test_the_pages_show_games_that_were_really_played(transactional_db):
    winner, quitter = await LocalClient().begin(), await LocalClient().begin()
    won, quit_early = await winner.play(ROUTE), await quitter.play(["d", "d"])
    await quitter.ask("new", suits=1)
    await in_sql(counting.refresh)
    moderator = Browser(await in_sql(client_of))

    page = await moderator.get(url("deal_change", won["deal"]))
    assert page.context["scores"] == {won["score"]: 1}
    assert [bar.count for bar in page.context["stock_bars"]] == [0, 0, 1, 0, 0, 0]
    frames = (await moderator.get(url("game_frames", quit_early["id"], 0))).json()["frames"]
    assert [frame["move"] for frame in frames] == ["d", "d", None]
    assert frames[-1]["columns"] == quit_early["columns"]

    name = await in_sql(lambda: own_data.find(winner.key).name)
    for address in (
        page.request["PATH_INFO"],
        url("game_changelist"),
        url("game_change", won["id"]),
    ):
        text = (await moderator.get(address)).text
        assert name in text
        assert winner.key not in text


def test_the_route_ends_in_a_win(db):
    [deal] = shelve()
    frames = client_of().get(url("deal_frames", deal.code, 0)).json()["frames"]
    assert [frame["move"] for frame in frames] == [*deal.route.split(), None]
    assert len(frames[-1]["completed"]) == 8


def test_a_forgotten_players_game_has_nothing_to_step_through(db):
    made_up_game("a" * 12, deal=shelve()[0], moves="").save()
    page = client_of().get(url("game_change", "a" * 12))
    assert page.context["plies"] == 0
    assert "Nimetön pelaaja" in page.text


def test_every_view_checks_its_permission(db):
    [deal], game = shelve(shelf="reserve"), "a" * 12
    made_up_game(game, deal=deal).save()
    staff = client_of(make_staff("view_daily"))
    for address in (
        f"{url('deal_changelist')}?q={deal.code}",
        *(url("deal_export"), url("deal_add"), url("game_changelist")),
        *(url("deal_change", deal.code), url("deal_frames", deal.code, 0)),
        *(url("game_change", game), url("game_frames", game, 0)),
    ):
        assert staff.get(address).status_code == 403, address
        assert django.test.Client().get(address).url.startswith(reverse("admin:login"))


def test_games_are_found_by_deal_and_state_and_never_all_counted(db, monkeypatch):
    first, second = shelve(2)
    for letter, deal, status in ("a", first, "won"), ("b", first, "paused"), ("c", second, "won"):
        made_up_game(letter * 12, deal=deal, status=status).save()
    client = client_of()

    def found(**query):
        listing = client.get(url("game_changelist"), query).context["cl"]
        return {game.id[0] for game in listing.result_list}

    assert found(q=first.code.lower()) == {"a", "b"}
    assert found(q="c" * 12) == {"c"}
    assert found(status="open") == {"b"}
    monkeypatch.setattr(Newest, "most", 2)
    assert "vain 2 uusinta" in client.get(url("game_changelist")).text


def test_games_cannot_be_changed_or_filtered_by_a_key(db):
    made_up_game("a" * 12, deal=shelve()[0]).save()
    client = client_of(make_staff("view_game", "change_game", "delete_game"))
    assert client.post(url("game_delete", "a" * 12), {"post": "yes"}).status_code == 403
    assert client.post(url("game_change", "a" * 12), {"score": 1}).status_code == 405
    assert client.get(url("game_changelist"), {"player__key__startswith": "a"}).status_code == 400
    assert Game.objects.get().score == 1200


@pytest.mark.parametrize("name", ["deal_change", "game_change"])
def test_an_unknown_address_is_not_found(db, name):
    assert client_of().get(url(name, "ei ole")).status_code == 404
