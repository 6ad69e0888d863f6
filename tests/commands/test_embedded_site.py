"""What guards a site that has no proxy and no Redis."""

import http.client
import platform
import socket
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from spidersite import console
from tests.support.clients import Client
from tests.support.games import WIN
from tests.support.servers import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), "--no-worker", SPIDER_SOLVERS="0") as site:
        yield site


def status(site, path, body):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as link:
        link.request("POST", path, body)
        return link.getresponse().status


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("/siirto/", "Lähetys on liian suuri."),
        ("/en/siirto/", "What you sent is too large."),
        ("/admin/login/", "Lähetys on liian suuri."),
    ],
)
@pytest.mark.parametrize("more", ["", "Expect: 100-continue\r\n"])
def test_a_large_body_is_refused_before_it_is_sent(site, path, says, more):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000000\r\n{more}\r\n"
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as link:
        link.sendall(head.encode())
        answer = link.recv(1000).decode()
    assert answer.startswith("HTTP/1.1 413 ")
    assert answer.endswith(says)


@pytest.mark.parametrize(
    "framed", [bytes, lambda size: iter([bytes(size // 2), bytes(-(-size // 2))])]
)
def test_the_limit_is_exact_with_a_length_and_in_chunks(site, framed):
    # 403 is Django's answer to a form without its token.
    assert status(site, "/siirto/", framed(2**16)) == 403
    assert status(site, "/siirto/", framed(2**16 + 1)) == 413
    assert status(site, "/admin/login/", framed(2**20)) == 403


def test_a_second_server_and_a_restore_are_refused(site, settings, tmp_path):
    settings.DATA_DIR = Path(site.env["SPIDER_DATA_DIR"])
    for words in (["serve", "--port", str(site.port)], ["restore", tmp_path / "file"]):
        with pytest.raises(CommandError, match="already running"):
            call_command(*words)


def test_a_backup_of_the_open_site_brings_its_game_back(site):
    with Client(site) as player:
        player.play(["d"])
        backup = site.run("backup").stdout.strip()
        player.play(["d"])
    site.kill()
    assert "What it replaced is in" in site.run("restore", backup).stdout
    with Client(site.start(), player.token) as back:
        assert (back.game["id"], back.game["ply"]) == (player.game["id"], 1)


def test_a_damaged_database_points_to_the_backups(tmp_path):
    (tmp_path / "db.sqlite3").write_bytes(b"ruined" * 1000)
    site = Site(tmp_path)
    said = site.run("serve", "--port", str(site.port)).stderr
    assert said.startswith("CommandError: The database is damaged")
    assert str(tmp_path / "backups") in said


def test_a_name_is_printed_whatever_the_locale(site, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0"}.items():
        monkeypatch.setitem(site.env, name, value)
    assert site.run("import_deals", "-", stdin=f"Pöllö: {WIN['deal']}").stdout.startswith("Pöllö ")


def test_windows_is_told_what_to_use(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    with pytest.raises(SystemExit, match="WSL"):
        console.main()
