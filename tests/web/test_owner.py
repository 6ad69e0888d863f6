import pytest
from django.core import checks

from game.services import staff
from game.services.players import own_data
from tests.support.moderators import client_of


@pytest.mark.parametrize("address", ["/tietoa/", "/tietosuoja/"])
def test_the_owner_is_named_without_the_database(client, settings, address):
    assert "ei ole vielä ilmoittanut nimeään" in client.get(address).text
    settings.OWNER_NAME, settings.OWNER_CONTACT = "<Esimerkki> ry", "<b> posti@example.org"
    page = client.get(address).text
    assert "&lt;Esimerkki&gt; ry" in page
    assert '&lt;b&gt; <a href="mailto:posti@example.org">' in page
    assert "ei ole vielä ilmoittanut" not in page
    assert f'href="{address}"' in client.get("/").text


def test_the_privacy_page_gives_the_times_that_the_code_keeps(client, settings):
    settings.HOSTING, settings.BACKUP_DAYS = "Konesali Oy, Suomi", 30
    page = client.get("/tietosuoja/").text
    assert f"Unohdamme sinut {own_data.KEPT_FOR.days}&nbsp;päivän" in page
    assert f"säilyvät {staff.LOGINS_KEPT_FOR.days}&nbsp;päivää" in page
    assert "Konesali Oy, Suomi" in page
    assert "säilytämme 30&nbsp;viimeisimmän päivän kopiot" in page


@pytest.mark.parametrize(
    ("name", "contact", "missing"),
    [("", "", ["NAME", "CONTACT"]), ("Ry", "", ["CONTACT"]), ("Ry", "a@example.org", [])],
)
def test_missing_settings_are_warned_of(db, settings, name, contact, missing):
    settings.OWNER_NAME, settings.OWNER_CONTACT = name, contact
    found = checks.run_checks(include_deployment_checks=True)
    warned = [each.msg for each in found if each.id == "game.W001"]
    assert warned == [f"SPIDER_OWNER_{each} is not set." for each in missing]
    assert checks.run_checks() == []
    page = client_of().get("/admin/").text
    assert [each for each in ("NAME", "CONTACT") if f"SPIDER_OWNER_{each}" in page] == missing
