import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Daily, Membership, PlayerGroup, Race
from game.services.dailies import schedule
from game.services.groups import days
from tests.support.banks import shelve
from tests.support.groups import Person, attempt, fill, win

pytestmark = pytest.mark.usefixtures("time")
TODAY = date(2027, 1, 15)
DAILY_PAGE = f"/paivan-jako/{TODAY}/1/"


def daily_of(day):
    shelve(shelf="reserve")
    return schedule.draw(day, 1)


@pytest.fixture
def daily(db):
    return daily_of(TODAY)


def test_today_tells_who_has_won_who_plays_and_who_has_not_begun(aino, link, eeva, daily, time):
    resting, _ = Person().join(link, "Mummo"), Person().join(link, "Ukki")
    attempt(resting.key, daily, runs=2, hidden=20)
    attempt(resting.key, daily, runs=1, hidden=5)
    time.shift(timedelta(minutes=6))
    win(eeva.key, daily, 1187, 195_000)
    attempt(aino.key, daily, runs=3, hidden=14)
    page = aino.read(link)
    assert (
        "1 Eeva 0 1187 3:15 Aino (sinä) Pelaa nyt 3/8 sarjaa 30/44 käännetty"
        " Mummo Kesken 2/8 sarjaa 24/44 käännetty"
    ) in page
    assert "Ei vielä aloittanut: Ukki Kisa porukalla" in page


def test_an_open_page_hears_only_of_changes_and_of_the_new_day(aino, link, eeva, daily, time):
    def digest():
        return re.search(r'data-digest="(\w+)"', aino.get(link).text)[1]

    def ask(seen):
        return aino.get(f"{link}tilanne/", {"nahty": seen})

    seen = digest()
    assert ask(seen).status_code == 204
    win(eeva.key, daily, 1187)
    assert "1187" in ask(seen).text
    seen = digest()
    aino.do(link, "rename", name="Serkut")
    assert ask(seen).status_code == 200
    seen = digest()
    time.move_to(datetime(2027, 1, 15, 22, tzinfo=UTC))
    assert "Tänään 16.1." in ask(seen).text
    seen = digest()
    win(aino.key, daily, 1190)
    assert "Aino" in ask(seen).text.partition("Tämä viikko")[2]
    time.shift(timedelta(days=2))
    seen = digest()
    daily.results.filter(player=eeva.key).update(hidden=True)
    assert ask(seen).status_code == 200


def test_replays_open_when_the_contest_closes(aino, link, eeva, daily, time):
    games = [win(eeva.key, daily, 1187).game, attempt(aino.key, daily, runs=3, hidden=14)]
    late, past = Person().join(link, "Ukki"), f"{link}paiva/{TODAY}/"
    time.move_to(datetime(2027, 1, 15, 23, 59, tzinfo=UTC))
    attempt(late.key, daily, runs=7)
    assert not any(game.id in aino.get(past).text for game in games)
    time.shift(timedelta(minutes=1))
    for game in games:
        assert f"/uusinta/{game.id}/" in aino.get(past).text
        assert aino.get(f"/uusinta/{game.id}/").status_code == 200
    assert "Jäi kesken Uusinta 3/8 sarjaa 30/44 käännetty" in aino.read(past)
    assert "Ukki Pelasi myöhemmin" in aino.read(past)
    assert past in aino.get(link).text
    for day in ("2027-01-17", "0001-01-01", "eilen"):
        assert aino.get(f"{link}paiva/{day}/").status_code == 404


def test_the_tables_go_by_wins_and_then_helps(aino, link, eeva, daily):
    december, sunday, monday, voided = (daily_of(TODAY - timedelta(ago)) for ago in (15, 5, 4, 1))
    Daily.objects.filter(pk=voided.pk).update(voided=True)
    for each, helps in [(december, 0), (sunday, 9), (monday, 3), (voided, 0)]:
        win(aino.key, each, 1200, helps=helps)
    win(eeva.key, daily, 1000, helps=2)
    win(eeva.key, monday, 1234, hidden=True)

    def tables(viewer, day):
        read = days.read(Membership.objects.get(player=viewer.key), day)
        return [[(t.place, t.member.name, t.helps) for t in ts] for ts in (read.week, read.month)]

    assert tables(aino, TODAY) == [
        [(1, "Eeva", 2), (2, "Aino", 3)],
        [(1, "Aino", 12), (2, "Eeva", 2)],
    ]
    # They would only repeat that day's list.
    assert tables(aino, sunday.date) == [[], []]
    assert "Edellisen viikon mestari: Aino" in aino.read(link)
    assert "Tämä viikko Sija Pelaaja Voitot Avut 1 Eeva (sinä) 2 2" in eeva.read(link)
    assert "1234" not in aino.read(f"{link}paiva/{monday.date}/")


def test_the_lists_lead_with_ones_group_and_only_for_it(aino, link, eeva, daily):
    for key in fill(PlayerGroup.objects.get(), 6):
        win(key, daily, 1100)
    win(eeva.key, daily, 1187)
    dialog = f"/peli/{win(aino.key, daily, 900).game_id}/tulos/"
    assert aino.read(dialog).endswith("sijalla 8 . Lähetä tulos")
    for address in (DAILY_PAGE, f"/paivan-jako/{TODAY}/", f"/porukka/jako/{TODAY}/1/"):
        assert "8 Aino (sinä) 0 900" in aino.read(address)
        assert not re.search(f"Aino|Eeva|Siskot|{link}", Person().get(address).text)
    page = aino.read(DAILY_PAGE)
    assert page.index("Eeva") < page.index("Kaikki pelaajat") < page.index("on voittanut")
    assert "Kukaan porukasta" in aino.read(f"/paivan-jako/{TODAY}/4/")


def test_two_hundred_members_take_as_many_queries_as_two(aino, link, eeva, daily):
    def queries():
        pages = [link + path for path in ("", "tilanne/", f"paiva/{TODAY}/", "asetukset/")]
        with CaptureQueriesContext(connection) as made:
            for address in (*pages, DAILY_PAGE, "/porukka/"):
                assert aino.get(address).status_code == 200
        return len(made)

    win(eeva.key, daily, 1187)
    few = queries()
    keys = fill(PlayerGroup.objects.get(), 198)
    for key in keys[:60]:
        win(key, daily, 1100)
    for key in keys[60:120]:
        attempt(key, daily)
    aino.found()
    assert queries() == few


def test_a_race_is_announced_until_it_expires(aino, link, eeva, time):
    race = aino.do(link, "race", suits=2).url
    assert "Kisa odottaa pelaajia 2 maata, 1 paikalla Liity kisaan" in eeva.read(link)
    assert race in eeva.get(link).text
    assert race not in Person().get(link).text
    assert eeva.do(link, "race", suits=2).url == race
    time.shift(timedelta(minutes=31))
    assert race not in eeva.get(link).text
    assert eeva.do(link, "race", suits=2).url != race
    assert Race.objects.count() == 2
