import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Game, Player
from game.runtime.threads import in_sql
from game.services.players import history
from game.services.players.identity import COOKIE_NAME, new_token, player_key
from game.templatetags.charts import score_bars
from game.templatetags.written import duration, duration_in_words, number
from tests.support.banks import shelve
from tests.support.crowds import crowded_daily
from tests.support.games import WIN, WIN_ROUTE, shuttling
from tests.support.local import Browser, LocalClient


async def test_statistics_count_attempts_and_keep_assisted_wins_apart(time, store):
    await in_sql(shelve, 4)
    player = LocalClient()
    await player.reconnect()
    for plan in ("win", "win", "coach", "give up"):
        await player.play((await player.route())[:1])
        time.shift(8 if plan == "win" else 1)
        if plan == "coach":
            await player.ask("coach")
        if plan != "give up":
            await player.win(wasted=2 * (plan == "win"))
        await player.ask("new", suits=1, difficulty="random" if plan == "give up" else "easy")
    await store.checkpoint()
    one, two, _ = await in_sql(history.figures, player.key)
    assert (one.played, one.won, one.assisted_wins, one.streaks) == (4, 2, 1, (0, 2))
    assert (one.best_score, one.best_ms, one.weeks[-1][1:]) == (
        WIN["end"]["score"] - 4,
        8000,
        (4, 2),
    )
    assert (two.played, two.best_score) == (0, None)
    assert "voitto-osuus (4 peliä) 50 %" in await player.browser().text("/omat-tilastot/")


async def test_a_replay_opens_to_anyone_once_the_game_is_over(player):
    seen = [player.game] + [await player.play([move]) for move in shuttling(203)]
    url = f"/uusinta/{player.game['id']}/"
    assert (await Browser().get(url)).status_code == 404
    await player.ask("undo")
    await player.ask("new", suits=1)
    assert player.key not in (await Browser().get(url)).text
    frames = [
        frame
        for page in range(3)
        for frame in (await Browser().get(f"{url}{page}/")).json()["frames"]
    ]
    assert [frame["columns"] for frame in frames] == [game["columns"] for game in seen[:-1]]
    assert [frame["move"] for frame in frames] == [*shuttling(202), None]


async def test_a_game_given_up_after_a_restart_is_kept_as_it_was_played(time, player):
    await player.play(["d"])
    time.shift(7)
    played = await player.play(["d"])
    await player.ask("restart")
    await player.ask("new", suits=1)
    assert "Luovutettu : 498 pistettä, 7 s" in await player.browser().text("/omat-tilastot/")
    frames = (await Browser().get(f"/uusinta/{played['id']}/0/")).json()["frames"]
    assert frames[-1]["columns"] == played["columns"]


async def test_a_lost_daily_joins_the_recent_games_when_its_contest_ends(time, store):
    await in_sql(shelve, shelf="reserve")
    player = await LocalClient().open_daily()
    replay = f"/uusinta/{(await player.play(['d']))['id']}/"
    await store.checkpoint()
    page = await player.browser().text("/omat-tilastot/")
    assert ("Kesken olevat" in page, "Viimeisimmät" in page) == (True, False)
    assert (await Browser().get(replay)).status_code == 403
    time.shift(86_400)
    page = await player.browser().text("/omat-tilastot/")
    assert "Kesken olevat" not in page
    assert "Uusinta Jatka peliä" in page.partition("Viimeisimmät")[2]
    assert (await Browser().get(replay)).status_code == 200


async def test_earlier_attempts_stand_under_a_deal_for_their_owner_only(player):
    await player.play(WIN_ROUTE)
    await player.ask("restart")
    url = f"/jako/{(await player.play(WIN_ROUTE))['deal']}/"
    assert "Yrityksesi" in await player.browser().text(url)
    assert "Yrityksesi" not in await Browser().text(url)


async def test_a_typed_code_forgives_case_and_spaces(player):
    code = player.game["deal"]
    typed = f" {code[:4].lower()} {code[4:]} "
    for text in (typed, f"Pystytkö parempaan? https://example.fi/jako/{code}/ "):
        assert (await Browser().get("/jako/", {"koodi": text})).url == f"/jako/{code}/"


async def test_a_link_takes_the_front_page_only_with_its_first_move(player):
    link = player.game["deal"]
    await player.ask("new", suits=2)
    own = await player.play(["d"])
    await player.reconnect(deal=link)
    assert (await player.reconnect(kind="casual"))["id"] == own["id"]
    await player.reconnect(deal=link)
    await player.play(["d"])
    assert (await player.reconnect(kind="casual"))["deal"] == link


async def test_the_calendar_marks_a_daily_won_from_the_archive(time, store):
    await in_sql(shelve, shelf="reserve")
    await LocalClient().open_daily()
    time.shift(20 * 86_400)
    player = await LocalClient().open_daily(date="2027-01-15")
    badge = 'aria-label="1 maa voitettu"'
    assert badge not in (await player.browser().get("/arkisto/2027-01/")).text
    won = await player.win()
    assert (await player.browser().get("/arkisto/2027-01/")).text.count(badge) == 1
    assert "ei pääse listalle" in await player.browser().text(f"/peli/{won['id']}/tulos/")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("/paivan-jako/2026-02-30/1/", "ei ole kalenterissa"),
        ("/paivan-jako/huomenna/", "ei ole kalenterissa"),
        ("/paivan-jako/9999-12-31/1/", "ei ole vielä auennut"),
        ("/paivan-jako/0001-01-01/1/", "ei ole päivän jakoa"),
        ("/paivan-jako/3/", "1, 2 tai 4 maata"),
        ("/arkisto/2026-13/", "ei ole kalenterissa"),
        ("/arkisto/0001-01/", "Siltä kuukaudelta"),
        ("/jako/%00<b>/", "Tarkista koodi"),
        ("/uusinta/%00/", "Uusintaa ei löytynyt"),
        ("/peli/aaaaaaaaaaaa/", "Peliä ei löytynyt"),
    ],
)
def test_an_impossible_address_gets_finnish_advice(client, transactional_db, url, advice):
    response = client.get(url, follow=True)
    assert (response.status_code, advice in response.text) == (404, True)
    assert "<b>/" not in response.text


def test_query_counts_do_not_grow_with_the_rows(client, transactional_db):
    client.cookies[COOKIE_NAME] = token = new_token()
    own = Player.objects.create(key=player_key(token))
    counts = []
    for rows in (2, 40):
        daily = crowded_daily(rows)
        Game.objects.update(player=own)
        pages = [f"/paivan-jako/{daily.date}/", f"/paivan-jako/{daily.date}/1/", "/arkisto/"]
        with CaptureQueriesContext(connection) as queries:
            for url in (*pages, "/omat-tilastot/", "/peli/000000000001/tulos/"):
                assert client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_histogram_holds_every_score_and_the_par():
    bars = score_bars({1201: 30, 1187: 50, 1150: 19, 300: 1}, par=1214)
    assert sum(bar.count for bar in bars) == 100
    assert [bar.label for bar in bars if bar.has_par] == ["1210–1219"]
    assert (bars[-1].label, bars[-1].count) == ("alle 1160", 20)


def test_times_and_numbers_are_finnish():
    assert [duration(ms) for ms in (0, 61_999, 3_725_000)] == ["0:00", "1:01", "1:02:05"]
    said = [duration_in_words(ms).replace("\xa0", " ") for ms in (0, 195_000, 3_605_000)]
    assert said == ["0 s", "3 min 15 s", "1 h 5 s"]
    assert number(1234567) == "1\xa0234\xa0567"
