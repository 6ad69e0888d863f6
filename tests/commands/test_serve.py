import re
import sqlite3
import stat
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from game.web.assets import imports_of
from tests.support.clients import Client
from tests.support.servers import RedisServer, Site, wait_until


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, redis):
    with Site(tmp_path_factory.mktemp("site"), REDIS_URL=redis.url) as site:
        yield site


def checkpointed_ply(site, game):
    with closing(sqlite3.connect(Path(site.env["SPIDER_DATA_DIR"], "db.sqlite3"))) as db:
        return db.execute("SELECT ply FROM game_game WHERE id = ?", [game["id"]]).fetchone()[0]


def test_the_worker_checkpoints_while_serving_and_once_more_at_the_end(site):
    with Client(site) as player:
        game = player.play(["d"])
        wait_until(lambda: checkpointed_ply(site, game) == 1)
        player.play(["d"])
        site.stop()
    assert (site.process.returncode, checkpointed_ply(site, game)) == (0, 2)
    site.start()


def test_without_redis_the_player_and_healthz_are_told(site, redis):
    with Client(site) as player:
        redis.stop()
        assert player.ask("move", move="d")["code"] == "unavailable"
        with pytest.raises(urllib.error.HTTPError, match="503"):
            urllib.request.urlopen(f"{site.url}/healthz")
        redis.start()
        assert player.ask("sync")["game"]["ply"] == 0
        assert player.play(["d"])["ply"] == 1


def test_a_taken_port_is_a_clear_error(site):
    done = site.run("serve", "--port", str(site.port))
    assert done.returncode == 1
    assert f"Cannot listen on 127.0.0.1, port {site.port}" in done.stderr


def test_the_secret_is_generated_and_private_and_debug_is_off(site):
    secret = Path(site.env["SPIDER_DATA_DIR"], "secret-key")
    assert (len(secret.read_text()) > 60, stat.S_IMODE(secret.stat().st_mode)) == (True, 0o600)
    with pytest.raises(urllib.error.HTTPError) as missing:
        urllib.request.urlopen(f"{site.url}/nothing/")
    assert b"URLconf" not in missing.value.read()


def test_every_module_is_served_by_a_hashed_name_and_kept_for_ever(site):
    page = urllib.request.urlopen(site.url).read().decode()
    named = {urljoin(site.url, url) for url in re.findall(r'/static/[^" ]+\.js', page)}
    assert len(named) > 5
    for url in named:
        response = urllib.request.urlopen(url)
        assert "immutable" in response.headers["Cache-Control"]
        assert {urljoin(url, name) for name in imports_of(response.read().decode())} <= named


def test_the_first_visitor_gets_verified_deals_without_waiting_for_a_solver(tmp_path):
    site = Site(tmp_path, "--no-worker", SPIDER_BANK_SIZE="1", SPIDER_SOLVERS="0")
    with site, Client(site) as player:
        assert (player.game["difficulty"], player.game["verified"]) == ("easy", True)
        assert player.ask("new", suits=4, difficulty="hard")["game"]["verified"]
