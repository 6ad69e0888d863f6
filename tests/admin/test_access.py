import io
import re
from datetime import timedelta
from html import unescape

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.core import serializers
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import URLResolver, reverse

from game.models import DailyResult, Notice, Player, PlayerGroup, Race
from game.runtime.threads import in_sql
from game.services.players import identity
from game.services.puzzles.days import today
from game.services.staff import GROUP, RIGHTS, forget_old_logins
from tests.support.banks import shelve
from tests.support.local import Browser, LocalClient
from tests.support.moderators import PASSWORD, client_of, make_moderator, make_staff

HOME, CAFE = "192.0.2.1", "192.0.2.2"
# Any member of staff may open these. None of them says anything about the game.
OWN_PAGES = {"index", "login", "logout", "password_change", "password_change_done", "jsi18n"}
OWN_PAGES |= {"second_factor"}


def test_a_migration_gives_the_group_exactly_its_rights(db):
    rights = Group.objects.get(name=GROUP).permissions
    assert sorted(rights.values_list("codename", flat=True)) == sorted(RIGHTS)
    rights.set(Permission.objects.filter(codename="change_user"))
    call_command("migrate", verbosity=0)
    assert sorted(rights.values_list("codename", flat=True)) == sorted(RIGHTS)


def test_the_command_makes_a_moderator_once_and_only_with_a_good_password(
    transactional_db, monkeypatch
):
    def create(name, typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        call_command("create_moderator", name, stdout=io.StringIO())

    for name, typed, complaint in [
        ("maija", "", "too short"),
        ("maija", "123456789012345\n", "numeric"),
        ("maija m", PASSWORD, "valid username"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            create(name, typed)
    create("maija", f"{PASSWORD}\r\n")
    with pytest.raises(CommandError, match="already exists"):
        create("maija", "aivan toinen salasana")
    user = User.objects.get()
    assert user.get_all_permissions() == {f"game.{right}" for right in RIGHTS}
    assert log_in("maija", PASSWORD, HOME).url == "/admin/"


def log_in(name, password, address):
    form = {"username": name, "password": password}
    return Client().post(reverse("admin:login"), form, REMOTE_ADDR=address)


def test_an_address_that_guesses_waits_a_quarter_of_an_hour(db, time):
    make_moderator()
    codes = [log_in(f"nimi{number}", "arvaus", CAFE).status_code for number in range(5)]
    assert codes == [200, 200, 200, 200, 429]
    time.shift(timedelta(minutes=14))
    assert "Odota 15 minuuttia" in log_in("maija", PASSWORD, CAFE).text
    assert log_in("maija", PASSWORD, HOME).status_code == 302
    time.shift(timedelta(minutes=2))
    assert log_in("maija", PASSWORD, CAFE).status_code == 302


def test_guesses_at_a_name_lock_it_except_where_its_owner_has_been(db):
    make_moderator(), make_moderator("pekka")
    log_in("maija", PASSWORD, HOME)
    for number in range(5):
        log_in("maija", "arvaus", f"198.51.100.{number}")
    assert log_in("maija", PASSWORD, HOME).status_code == 302
    assert log_in("maija", PASSWORD, CAFE).status_code == 429
    assert log_in("pekka", PASSWORD, CAFE).status_code == 302
    stored = serializers.serialize("json", [*AccessAttempt.objects.all(), *AccessLog.objects.all()])
    assert "maija" in stored
    assert not re.search(r"192\.0\.2|198\.51\.100|arvaus", stored)


def test_a_login_is_forgotten_after_90_days(db, time):
    make_moderator()
    for address, days in ((CAFE, 2), (HOME, 89)):
        log_in("maija", PASSWORD, address)
        time.shift(timedelta(days=days))
    latest = AccessLog.objects.latest("attempt_time")
    forget_old_logins()
    assert list(AccessLog.objects.all()) == [latest]


def test_a_familiar_address_cannot_guess_for_ever_either(db):
    make_moderator()
    log_in("maija", PASSWORD, HOME)
    for _ in range(5):
        log_in("maija", "arvaus", HOME)
    assert log_in("maija", PASSWORD, HOME).status_code == 429


def test_the_throttles_records_have_no_pages():
    assert not admin.site.is_registered(AccessAttempt)
    assert not admin.site.is_registered(AccessLog)


@pytest.mark.parametrize("arrangement", ["embedded"])
async def test_logging_in_and_out_leaves_the_browsers_game_alone(player):
    await in_sql(make_moderator)
    before = await player.play(["d"])
    browser = player.browser()
    entered = await browser.post("/admin/login/", {"username": "maija", "password": PASSWORD})
    assert (await browser.get("/admin/")).status_code == 200
    await browser.post("/admin/logout/")
    assert (entered.status_code, (await browser.get("/admin/")).status_code) == (302, 302)
    assert browser.client.cookies[identity.COOKIE_NAME].value == player.token
    after = await player.reconnect()
    assert (after["id"], after["version"]) == (before["id"], before["version"])


@pytest.fixture
async def winner(store):
    await in_sql(shelve, shelf="reserve")
    winner = await LocalClient().open_daily()
    await winner.win()
    return winner


def every_address(patterns=None, prefix="/admin/"):
    """Each route of the admin with its name, filled in with objects that exist."""
    for entry in admin.site.get_urls() if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from every_address(entry.url_patterns, route)
        elif entry.name == "app_list":
            yield entry.name, "/admin/game/"
        # The rest are Django's redirects to an address that is walked anyway.
        elif entry.name not in (None, "view_on_site"):
            route = re.sub(r"<int:\w+>", "0", route)
            yield entry.name, re.sub(r"<.*?>", lambda hole: str(object_under(hole.string)), route)


def object_under(route):
    result = DailyResult.objects.get()
    return {
        "puzzle": today().puzzle_id,
        "deal": result.daily.deal_id,
        "game": result.game_id,
        "daily": result.daily_id,
        "dailyresult": result.pk,
        "player": result.player.public_id,
        "playergroup": PlayerGroup.objects.get_or_create()[0].pk,
        "race": (Race.objects.first() or Race.objects.create(suits=1, difficulty="easy")).pk,
        "notice": Notice.objects.get_or_create(text="Huolto", ends_at=result.game.played_at)[0].pk,
        "group": Group.objects.get().pk,
        "user": User.objects.get().pk,
    }[route.split("/")[3]]


@pytest.mark.parametrize("arrangement", ["embedded"])
async def test_every_address_refuses_strangers_and_staff_without_rights(winner):
    stranger, staff = Browser(), Browser(await in_sql(lambda: client_of(make_staff())))
    addresses = await in_sql(lambda: list(every_address()))
    assert {"game_player_change", "game_deal_change"} <= {name for name, _ in addresses}
    name_of_winner = (await in_sql(Player.objects.get)).name
    for name, address in addresses:
        if name not in ("login", "logout"):
            for ask in (stranger.get, stranger.post):
                assert (await ask(address)).url.startswith("/admin/login/"), address
        if name not in OWN_PAGES:
            # A view may take only one of the methods.
            statuses = {(await ask(address)).status_code for ask in (staff.get, staff.post)} - {405}
            assert statuses == {404 if name == "app_list" else 403}, address
    front = (await staff.get("/admin/")).text
    assert winner.game["deal"] not in front
    assert name_of_winner not in front


@pytest.mark.parametrize("arrangement", ["embedded"])
async def test_no_page_shows_a_token_or_a_key(winner):
    moderator = Browser(await in_sql(client_of))
    public_id = (await in_sql(Player.objects.get)).public_id
    await moderator.post(reverse("admin:game_player_change", args=[public_id]), {"deed": "hide"})
    assert (await in_sql(LogEntry.objects.latest, "id")).object_id == public_id

    addresses = [address for _, address in await in_sql(lambda: list(every_address()))]
    addresses += [
        "/admin/game/player/?_popup=1",
        *(
            f"/admin/autocomplete/?app_label=game&model_name={model}&field_name=player"
            for model in ("game", "dailyresult", "transfer")
        ),
    ]
    shown = ""
    for address in addresses:
        response = await moderator.get(address)
        assert response.status_code < 500, address
        text = unescape((await body_of(response)).decode(errors="replace"))
        assert winner.key not in text, address
        assert winner.token not in text, address
        shown += text
    assert public_id in shown


async def body_of(response):
    if response.streaming and response.is_async:
        return b"".join([part async for part in response.streaming_content])
    return await in_sql(response.getvalue)


@pytest.mark.parametrize(
    "query",
    [
        "player/?key__startswith=a",
        "player/?pk__gt=a",
        "dailyresult/?player__gt=a",
        "game/?player__gt=a",
    ],
)
def test_a_list_cannot_be_filtered_by_key(db, query):
    assert client_of().get(f"/admin/game/{query}").status_code == 400
