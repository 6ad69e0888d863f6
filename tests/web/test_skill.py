"""What the pages make of a player's games: records, skill, and what is left unfinished."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import Daily, Game, Player, Race, Racer
from game.models.codes import new_game_id
from game.services.players import history
from game.services.players.identity import COOKIE_NAME, new_token, player_key
from tests.support.banks import shelve

pytestmark = pytest.mark.django_db(transaction=True)

NUMBERS = ("version", "revision", "ply", "stock", "left_clock_ms", "undos", "hints", "restarts")


@pytest.fixture
def own(client):
    client.cookies[COOKIE_NAME] = token = new_token()
    return Player.objects.create(key=player_key(token))


@pytest.fixture
def played(own):
    """Stores a game: by default a flawless win on an easy deal."""
    [easy] = shelve()

    def store(**fields):
        now = timezone.now()
        usual = dict.fromkeys(NUMBERS, 0) | {"deal": easy, "kind": Kind.CASUAL, "hidden": 0}
        usual |= {"status": Status.WON, "score": 1100, "clock_ms": 195_000, "runs": 8}
        return Game.objects.create(
            id=new_game_id(), player=own, started_at=now, played_at=now, **usual | fields
        )

    return store


def result(client, game):
    return client.get(f"/peli/{game.id}/tulos/").text.replace("\xa0", " ")


@pytest.mark.parametrize("help_", [{"hints": 112}, {"assisted": True}])
def test_a_win_with_help_sets_no_record(client, own, played, help_):
    played()
    helped = played(score=1200, clock_ms=1000, **help_)
    one = history.figures(own.key)[0]
    assert (one.best_score, one.best_ms) == (1100, 195_000)
    assert "ennätys" not in result(client, helped)


def test_a_win_is_told_as_it_stood_then_and_only_to_its_owner(client, played):
    first, tied, faster = played(), played(clock_ms=195_400), played(clock_ms=100_000)
    assert "Ensimmäinen voittosi" in result(client, first)
    assert "ennätys" not in result(client, first) + result(client, tied)
    told = result(client, faster)
    assert "Nopein voittosi oli ennen 3 min 15 s" in told
    assert "Parhaat pisteesi" not in told
    assert "2 voittoa peräkkäin" in result(client, tied)
    assert "Haasta ystävä" in client.get(f"/uusinta/{faster.id}/").text
    client.cookies.clear()
    assert "ennätys" not in result(client, faster)
    assert "Haasta ystävä" not in client.get(f"/uusinta/{faster.id}/").text


def test_wins_are_counted_by_help_and_by_difficulty(own, played):
    [hard] = shelve(grade="hard")
    for fields in ({}, {"undos": 1}, {"hints": 1}):
        played(**fields)
    played(deal=hard, status=Status.GIVEN_UP)
    played(deal=hard, status=Status.GIVEN_UP)
    one = history.figures(own.key)[0]
    assert (one.won, one.hintless_wins, one.flawless_wins) == (3, 2, 1)
    assert one.levels == [("easy", 3, 3), ("hard", 2, 0)]


def test_the_tabs_begin_at_the_most_played_and_an_empty_one_lists_no_zeros(client, played):
    played(deal=shelve(suits=2)[0])
    for query in ("", "?maat=2", "?maat=x"):
        assert client.get(f"/omat-tilastot/{query}").context["own"].suits == 2
    assert "<dd>" not in client.get("/omat-tilastot/?maat=4").text


def test_an_unfinished_daily_is_within_reach_until_its_contest_ends(client, played):
    [deal] = shelve(shelf="daily")
    daily = Daily.objects.create(date=timezone.localdate(), suits=1, deal=deal)
    played(deal=deal, kind=Kind.DAILY, status=Status.PLAYING)
    for hours, shown in ((1, True), (-1, False)):
        deal.contested_until = timezone.now() + timedelta(hours=hours)
        deal.save()
        assert (f"/paivan-jako/{daily.date}/1/" in client.get("/kisa/").text) == shown


def test_an_unfinished_race_is_within_reach_behind_an_expired_lobby(client, own, played):
    now = timezone.now()
    running = Race.objects.create(suits=1, difficulty="easy", starts_at=now)
    game = played(kind=Kind.RACE, status=Status.PLAYING)
    Racer.objects.create(race=running, player=own, game=game, present_until=now)
    expired = Race.objects.create(suits=1, difficulty="easy", visited_at=now - timedelta(hours=1))
    Racer.objects.create(race=expired, player=own, present_until=now)
    assert f"/kisa/{running.code}/" in client.get("/arkisto/").text
    Game.objects.update(status=Status.GIVEN_UP)
    assert "Palaa kisaan" not in client.get("/arkisto/").text
