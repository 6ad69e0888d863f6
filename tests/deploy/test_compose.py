"""The public arrangement, begun as an embedded site and moved as the operator's page says."""

import json
import re
import socket
import urllib.request
from types import SimpleNamespace

import pytest

from game.runtime import limits
from game.services.backups import deletions
from game.services.players.identity import COOKIE_NAME, new_token
from tests.deploy.compose import ADDRESSES, ROOT, Compose, terminate
from tests.deploy.names import name_server
from tests.deploy.visitors import SecureClient, fetch
from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE
from tests.support.servers import PostgresServer, Site, wait_until


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("embedded"), "--no-worker") as site:
        query = f"deal={site.import_deal(WIN['deal'])}"
        assert site.run("create_moderator", "aino", stdin="kahdeksan jalkaa").returncode == 0
        with Client(site, query=query) as player, Client(site, query=query) as winner:
            player.play(WIN_ROUTE[:7])
            winner.play(WIN_ROUTE)
    return SimpleNamespace(site=site, query=query, player=player, winner=winner)


@pytest.fixture(scope="module")
def compose(old, tmp_path_factory):
    with PostgresServer() as postgres, name_server(ADDRESSES["web"]) as dns_port:
        compose = Compose(tmp_path_factory.mktemp("compose"), postgres, dns_port, old.site)
        try:
            compose.follow("Move from the embedded store")
            yield compose
        finally:
            compose.stop("proxy", "web", "worker", "backup")
            compose.stop("redis")


def sql(compose, query, database="spider"):
    command = ["psql", "-U", "spider", "-Atc", query, database]
    return compose.run("postgres", command).decode().strip()


def commands_answered(compose, address):
    with urllib.request.urlopen(f"http://{address}:{compose.ports[9100]}/metrics") as response:
        return float(re.search(rb"\nspider_command_seconds_count (\S+)", response.read())[1])


def assert_kept(compose, player, winner, plies):
    won = f"select status, score from game_game where id = '{winner.game['id']}'"
    assert sql(compose, won) == f"won|{WIN['end']['score']}"
    with SecureClient(compose, player.token) as back:
        assert (back.game["id"], back.game["ply"]) == (player.game["id"], plies)
        assert back.play(WIN_ROUTE[plies:])["status"] == "won"


def test_the_move_brings_games_results_and_moderators(compose, old):
    assert_kept(compose, old.player, old.winner, 7)
    members = "auth_user u join auth_user_groups on user_id = u.id"
    members += " join auth_group g on group_id = g.id"
    assert sql(compose, f"select username, name from {members}") == "aino|Valvojat"


def test_a_game_is_won_across_both_replicas(compose, old):
    before = {address: commands_answered(compose, address) for address in ADDRESSES["web"]}
    with SecureClient(compose, query=old.query) as first:
        first.play(WIN_ROUTE[:20])
    with SecureClient(compose, first.token) as second:
        assert second.play(WIN_ROUTE[20:])["status"] == "won"
    assert all(commands_answered(compose, address) > count for address, count in before.items())


def test_the_page_is_for_https_only(compose):
    page = fetch(compose, "/")
    assert page.status == 200
    assert re.search(rf"{COOKIE_NAME}=.*; Secure", page.headers["Set-Cookie"])
    assert "max-age" in page.headers["Strict-Transport-Security"]


def test_a_forged_header_does_not_change_whose_limit_is_counted(compose, old, settings):
    with SecureClient(
        compose, query=old.query, headers={"X-Forwarded-For": "192.0.2.1"}, source="127.0.0.9"
    ):
        keys = compose.run("redis", ["redis-cli", "keys", "*:count:*"]).decode()
    settings.SECRET_KEY = compose.secrets["SPIDER_SECRET_KEY"]
    assert limits.disguise("127.0.0.9") in keys
    assert limits.disguise("192.0.2.1") not in keys


def test_the_proxy_passes_no_metrics_and_no_large_body(compose):
    assert fetch(compose, "/metrics").status == 404
    assert fetch(compose, "/siirto/", "POST", body=b"x" * 70_000).status in (413, 502)


def test_www_leads_to_the_same_page(compose):
    page = fetch(compose, "/jako/?koodi=A", name="www.localhost")
    assert (page.status, page.headers["Location"]) == (301, "https://localhost/jako/?koodi=A")


def test_the_image_has_the_client_of_the_servers_version(compose):
    version = compose.services["postgres"]["image"].removeprefix("postgres:")
    assert f" postgresql-client-{version} " in (ROOT / "Dockerfile").read_text()


def test_a_backup_is_taken_unasked_and_alerts_name_real_metrics(compose):
    def metrics(service):
        url = f"http://{ADDRESSES[service][0]}:{compose.ports[9100]}/metrics"
        with urllib.request.urlopen(url) as response:
            return response.read().decode()

    wait_until(lambda: re.search(r'\{job="backup"} [1-9]', metrics("backup")))
    assert list(compose.folder.glob("backups/spider-*.dump"))
    assert sql(compose, "select count(*) from game_lastbackup") == "1"
    watched = set(re.findall(r"spider_\w+", (ROOT / "deploy/alerts.yml").read_text()))
    assert watched <= set(re.findall(r"spider_\w+", metrics("web")))


def test_the_deployment_check_is_clean(compose):
    check = ["spiderpasianssi", "check", "--deploy", "--fail-level", "WARNING"]
    assert b"no issues (0 silenced)" in compose.run("web", check)


def test_a_restore_returns_to_the_backup(compose, old):
    with SecureClient(compose, query=old.query) as player:
        player.play(WIN_ROUTE[:9])
        stored = f"select ply from game_game where id = '{player.game['id']}'"
        wait_until(lambda: sql(compose, stored) == "9")
        compose.follow("Back up")
        player.play(WIN_ROUTE[9:12])
    sql(compose, "update game_game set status = 'given_up' where status = 'won'")
    max(compose.folder.glob("backups/spider-*.dump")).rename(compose.folder / "spider.dump")
    compose.follow("Restore")
    assert_kept(compose, player, old.winner, 9)
    [replaced] = compose.folder.glob("backups/replaced-*.dump")
    sql(compose, "create database kept")
    compose.run("postgres", ["pg_restore", "-U", "spider", "-d", "kept"], replaced.read_bytes())
    assert sql(compose, stored, "kept") == "12"


def test_the_web_processes_and_the_backups_share_the_record_of_deletions(compose):
    for service in map(compose.services.get, ("web", "backup")):
        folder = f"{service['environment']['SPIDER_BACKUP_DIR']}/{deletions.FOLDER}"
        assert f"deletions:{folder}" in service["volumes"]
        assert folder in (ROOT / "Dockerfile").read_text()


def test_a_silent_replica_is_passed_over(compose):
    silent = (ADDRESSES["web"][0], compose.ports[8000])
    replica = compose.running.pop(("web", silent[0]))
    terminate(replica)
    replica.wait()
    # With its queue full, a listener answers nothing, like a host that has gone.
    with socket.create_server(silent, backlog=0), socket.create_connection(silent):
        assert [fetch(compose, "/robots.txt").status for _ in range(2)] == [200, 200]


def test_logs_are_json_without_secrets_even_in_an_outage(compose):
    """Last, as it leaves the replicas stopped."""
    token = new_token()
    request = {"headers": {"Cookie": f"{COOKIE_NAME}={token}"}}
    fetch(compose, "/siirto/?koodi=SALAINEN", **request)
    compose.stop("web")
    assert fetch(compose, "/siirto/?koodi=SALAINEN", **request).status in (502, 503)
    wait_until(lambda: "http.log.error" in compose.log("proxy"))
    log = "".join(map(compose.log, ("proxy", "web", "worker", "backup")))
    assert all("level" in json.loads(line) for line in log.splitlines())
    for secret in (token, "SALAINEN", "remote_ip", "127.0.0.9", *compose.secrets.values()):
        assert secret not in log
