"""The probe, the service worker and the pages that it keeps. No test here may use the database."""

import json
import re

import pytest

from game.services.players.identity import COOKIE_NAME
from game.web import assets, release

STAND_INS = ["/ei-yhteytta/", "/ei-yhteytta/peli/"]


def kept(client):
    return json.loads(re.match(r"const RELEASE = (.*);\n", client.get("/sw.js").text)[1])


def test_the_probe_names_the_release_of_the_pages_and_the_worker(client):
    response = client.get("/yhteys/")
    name = kept(client)["name"]
    assert response.json() == {"release": name}
    assert "no-store" in response["Cache-Control"]
    for path in ["/", "/tietosuoja/", "/ei-ole/", *STAND_INS]:
        assert f'<html lang="fi" data-home="/" data-release="{name}"' in client.get(path).text


def test_the_probe_sets_and_renews_the_cookie_as_a_table_does(client):
    first = client.get("/yhteys/").cookies[COOKIE_NAME]
    for path in ("/", "/yhteys/"):
        cookie = client.get(path).cookies[COOKIE_NAME]
        assert cookie.value == first.value
        assert dict(cookie, expires="") == dict(first, expires="", path="/")


@pytest.mark.parametrize("path", ["/yhteys/", "/sw.js", *STAND_INS])
def test_they_can_only_be_read(client, path):
    assert client.post(path).status_code == 405


@pytest.mark.parametrize("path", STAND_INS)
def test_a_stand_in_is_the_same_for_everyone(client, path):
    stranger = client.get(path)
    client.get("/")
    player = client.get(path)
    assert player.content == stranger.content
    assert not stranger.cookies
    assert not player.cookies
    assert '<meta name="robots" content="noindex">' in player.text


def test_the_shell_has_the_front_pages_parts_and_a_contests(client):
    front, shell = (client.get(path).text for path in ("/", STAND_INS[1]))
    parts = [set(re.findall(r'data-(?:part|action)="([^"]+)"', page)) for page in (front, shell)]
    assert parts[0] | {"helps", "unranked"} <= parts[1]
    assert ("data-shell" in front, "data-shell" in shell) == (False, True)


def test_the_worker_lists_what_the_table_needs_and_no_more(client):
    files = {address.removeprefix("/static/") for address in kept(client)["files"]}
    assert {"js/early.js", "js/main.js", "js/table/card.js", "css/guide.css"} <= files
    assert {"img/back-web.svg", "img/icon.svg"} <= files
    assert not files & {"css/admin.css", "img/sharing.png"}


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/", "kind=casual"),
        ("/4-maata/", "suits=4"),
        ("/4-suits/", "suits=4"),
        ("/jako/ABC/", "deal=$1"),
        ("/paivan-jako/2/", "daily=$1"),
        ("/paivan-jako/2027-01-31/4/", "date=$1&daily=$2"),
        *((path, None) for path in ("/paivan-jako/2027-01-31/", "/kisa/", "/peli/abc/tulos/")),
    ],
)
def test_the_server_says_which_addresses_have_a_table(client, path, query):
    found = [release.tables()[each] for each in kept(client)["tables"] if re.match(each, path)]
    assert found == ([query] if query else [])


def test_the_worker_is_checked_for_changes_every_time(client):
    response = client.get("/sw.js")
    assert response["Cache-Control"] == "no-cache"
    assert client.get("/sw.js", headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_the_name_changes_only_with_the_files(monkeypatch):
    name = release.name()
    assert release.name.__wrapped__() == name
    monkeypatch.setattr(assets, "fingerprint", lambda: "changed")
    assert release.name.__wrapped__() != name
