import base64
import io
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from game.services import second_factor
from tests.faults.pages import routes
from tests.support.moderators import PASSWORD, client_of, logged, make_moderator

PAGE = "/admin/kaksivaiheinen/"


def shown(page):
    """The key or the backup codes, as they are printed."""
    return re.findall("<code>(.*?)</code>", page.text)


class Moderator:
    def __init__(self):
        self.user = make_moderator()
        self.client = client_of(self.user)

    def press(self, deed, password=PASSWORD, **fields):
        return self.client.post(PAGE, {"deed": deed, "password": password, **fields}, follow=True)

    def begin(self):
        (key,) = shown(self.press("begin"))
        self.key = base64.b32decode(key.replace(" ", ""))

    def code(self):
        return f"{totp(self.key):06}"

    def log_in(self, code="", password=PASSWORD):
        self.client = Client()
        form = {"username": "maija", "password": password, "code": code}
        return self.client.post("/admin/login/", form)

    def is_in(self):
        return self.client.get("/admin/game/notice/").status_code == 200


@pytest.fixture
def newcomer(db, time):
    return Moderator()


@pytest.fixture
def maija(newcomer, time):
    newcomer.begin()
    newcomer.codes = shown(newcomer.press("confirm", code=newcomer.code()))
    time.shift(timedelta(minutes=1))
    return newcomer


def test_the_factor_is_off_until_the_app_has_shown_a_right_code(newcomer, time):
    refused = newcomer.press("begin", password="arvaus")
    assert ("Salasana on väärä" in refused.text, shown(refused)) == (True, [])
    newcomer.begin()
    first = newcomer.key
    newcomer.begin()
    assert newcomer.key == first
    assert 'aria-label="QR-koodi"' in newcomer.client.get(PAGE).text
    assert shown(client_of(newcomer.user).get(PAGE)) == []
    assert "Koodi on väärä" in newcomer.press("confirm", code="12345x").text
    assert "Odota hetki" in newcomer.press("confirm", code=newcomer.code()).text
    assert not second_factor.is_on(newcomer.user)
    time.shift(timedelta(seconds=2))
    codes = shown(newcomer.press("confirm", code=newcomer.code()))
    assert len(set(codes)) == 10
    assert shown(newcomer.press("confirm", code=newcomer.code())) == codes
    assert newcomer.is_in()
    time.shift(timedelta(minutes=16))
    assert shown(newcomer.client.get(PAGE)) == []


def test_an_enrolment_that_was_left_begins_anew(newcomer, time):
    newcomer.begin()
    first = newcomer.key
    time.shift(timedelta(minutes=16))
    assert "vanheni" in newcomer.press("confirm", code=newcomer.code()).text
    assert newcomer.log_in().status_code == 302
    newcomer.begin()
    assert newcomer.key != first


def test_a_login_takes_the_password_and_a_code_that_works_once(maija):
    code = maija.code()
    assert "Anna salasanan lisäksi" in maija.log_in().text
    assert not maija.is_in()
    maija.log_in(code, password="arvaus")
    assert not maija.is_in()
    maija.log_in(f" {code[:3]} {code[3:]}")
    assert maija.is_in()
    assert "jo käytetty" in maija.log_in(code).text
    assert not maija.is_in()


def test_a_backup_code_works_once_and_new_ones_replace_the_old(maija, time):
    maija.log_in(maija.codes[0])
    assert "Varakoodeja jäljellä: 9" in maija.client.get(PAGE).text
    fresh = shown(maija.press("renew"))
    for code, works in ((maija.codes[1], False), (fresh[0], True), (fresh[0], False)):
        time.shift(timedelta(seconds=5))
        maija.log_in(code)
        assert maija.is_in() == works


def test_wrong_codes_count_toward_the_lockout(maija):
    assert [maija.log_in("000000").status_code for _ in range(5)] == [200] * 4 + [429]


def test_no_address_opens_to_a_login_without_the_factor(maija):
    elsewhere = client_of(maija.user)
    walked = [route for route in routes() if route.startswith("admin/")]
    assert PAGE[1:] in walked
    for route in set(walked) - {"admin/login/", "admin/logout/"}:
        address = "/" + re.sub("<.*?>", "1", re.sub(r"\(\?P<.*", "game/", route))
        for ask in (elsewhere.get, elsewhere.post):
            assert ask(address).url.startswith("/admin/login/"), address
    assert "Kirjaudu uudelleen" in elsewhere.get("/admin/", follow=True).text
    assert not any(map(admin.site.is_registered, (TOTPDevice, StaticDevice)))


def test_turning_it_off_takes_the_password(maija):
    maija.press("turn_off", password="arvaus")
    assert second_factor.is_on(maija.user)
    assert "Ei käytössä" in maija.press("turn_off").text
    assert second_factor.backup_codes(maija.user) == []
    assert maija.log_in().status_code == 302


def test_the_operator_lets_in_a_moderator_who_has_lost_the_phone(transactional_db, maija):
    call_command("reset_second_factor", "maija", stdout=io.StringIO())
    maija.log_in()
    assert maija.is_in()
    for name, complaint in (("maija", "no second factor"), ("pekka", "no user")):
        with pytest.raises(CommandError, match=complaint):
            call_command("reset_second_factor", name)


def test_a_failed_login_stores_no_code(maija):
    maija.log_in(maija.codes[0], password="arvaus")
    stored = str(AccessAttempt.objects.values().get())
    assert (maija.codes[0] in stored, "arvaus" in stored) == (False, False)


def test_guessing_the_old_password_is_throttled_and_stores_none(newcomer, time):
    def change(old):
        form = {"old_password": old, **dict.fromkeys(("new_password1", "new_password2"), new)}
        return newcomer.client.post("/admin/password_change/", form).status_code

    new = "seitsemän veljestä"
    assert [change("arvaus") for _ in range(5)] == [200] * 4 + [429]
    stored = str(list(AccessAttempt.objects.values()))
    assert ("arvaus" in stored, "veljest" in stored) == (False, False)
    assert change(PASSWORD) == 429
    time.shift(timedelta(minutes=16))
    assert change(PASSWORD) == 302
    assert newcomer.log_in(password=new).status_code == 302


def test_an_account_is_closed_and_its_changes_stay_on_record(maija, admin_client):
    maija.client.get("/admin/game/deal/export/")
    [line] = logged()
    assert (
        admin_client.post(f"/admin/auth/user/{maija.user.pk}/delete/", {"post": "yes"}).status_code
        == 403
    )
    admin_client.post("/admin/auth/user/", {"action": "close", "_selected_action": maija.user.pk})
    assert logged() == [line, "Tili suljettiin."]
    assert (maija.is_in(), second_factor.is_on(maija.user)) == (False, False)
    assert maija.log_in().status_code == 200


def test_a_reset_signs_out_the_lost_phone_and_nobody_else(transactional_db, maija):
    colleague = client_of(make_moderator("ville"))
    call_command("reset_second_factor", "maija", stdout=io.StringIO())
    assert (maija.is_in(), colleague.get(PAGE).status_code) == (False, 200)
