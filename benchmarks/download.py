"""Four downloads at once by a player with 20,000 games, and what newcomers feel of them.

python -m benchmarks.download [--embedded] [--games N]
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from websockets.exceptions import WebSocketException

from benchmarks.load.stage import process
from benchmarks.sites import played_ms
from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE
from tests.support.servers import PostgresServer, RedisServer, Site

CHUNK = 64 * 1024
# Seconds after each chunk, for each download. The slow one reads about a megabyte a second.
PAUSES = (0, 0, 0, 0.06)
IDLE_SECONDS = 3

_COPY_GAME = """
from game.models import Game
row = Game.objects.values().get(id={game!r}) | dict(counted=True)
copies = (Game(**row | dict(id=str(number).zfill(12))) for number in range(1, {games}))
Game.objects.bulk_create(copies, batch_size=1000)
"""


class Newcomers:
    """One after another they connect and make ten moves, for as long as `go_on` says."""

    def __init__(self, site: Site, deal: str, go_on: Callable[[], bool]) -> None:
        self.greetings: list[float] = []
        self.moves: list[float] = []
        self.failed = 0
        while go_on():
            try:
                self._play(site, deal)
            except (OSError, RuntimeError, WebSocketException):
                self.failed += 1
            time.sleep(0.05)

    def _play(self, site: Site, deal: str) -> None:
        began = time.perf_counter()
        with Client(site, query=f"deal={deal}") as player:
            if player.greeting["type"] != "state":
                raise RuntimeError(player.greeting)
            self.greetings.append((time.perf_counter() - began) * 1000)
            self.moves += [played_ms(player, move) for move in WIN_ROUTE[:10]]


@contextmanager
def running_site(embedded: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        env = {"SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0"}
        if not embedded:
            env["DATABASE_URL"] = stack.enter_context(PostgresServer()).url
            env["REDIS_URL"] = stack.enter_context(RedisServer(folder)).url
        yield stack.enter_context(Site(folder, "--no-worker", **env))


def download(site: Site, token: str, pause: float) -> tuple[float, int, bytes]:
    """The seconds, the status and the body."""
    began, chunks = time.perf_counter(), []
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=120)) as link:
        link.request("GET", "/omat-tiedot/lataa/", headers={"Cookie": f"spider_player={token}"})
        response = link.getresponse()
        while chunk := response.read(CHUNK):
            chunks.append(chunk)
            time.sleep(pause)
    return time.perf_counter() - began, response.status, b"".join(chunks)


def peak_memory(site: Site, go_on: Callable[[], bool]) -> int:
    peak = process(site).memory_info().rss
    while go_on():
        time.sleep(0.02)
        peak = max(peak, process(site).memory_info().rss)
    return peak


def compare(name: str, busy: list[float], idle: list[float]) -> None:
    if not busy:
        print(f"  {name}: none was answered")
        return
    for label, measure in (("median", statistics.median), ("slowest", max)):
        during, before = measure(busy), measure(idle)
        print(f"  {name}, {label}: {during:.1f} ms, ×{during / before:.1f} of idle")


def main(site: Site, games: int) -> None:
    deal = site.import_deal(WIN["deal"])
    with Client(site, query=f"deal={deal}") as veteran:
        site.shell(_COPY_GAME.format(game=veteran.play(WIN_ROUTE)["id"], games=games))
    until = time.monotonic() + IDLE_SECONDS
    idle = Newcomers(site, deal, lambda: time.monotonic() < until)

    before = process(site).memory_info().rss
    with ThreadPoolExecutor(len(PAUSES) + 1) as threads:
        downloads = [threads.submit(download, site, veteran.token, pause) for pause in PAUSES]

        def any_is_running(among: int = len(PAUSES)) -> bool:
            return not all(each.done() for each in downloads[:among])

        peak = threads.submit(peak_memory, site, any_is_running)
        # The slow reader's long, quiet tail would flatter the median.
        busy = Newcomers(site, deal, lambda: any_is_running(among=PAUSES.count(0)))
        tail = Newcomers(site, deal, any_is_running)

    for pause, each in zip(PAUSES, downloads, strict=True):
        seconds, status, body = each.result()
        got = f"{len(json.loads(body)['games']):,} games" if status == 200 else f"status {status}"
        name = "slow download" if pause else "download"
        print(f"  {name}: {seconds:.1f} s, {len(body) / 1e6:.1f} MB, {got}")
    print(f"  the web process grew by {(peak.result() - before) / 1e6:.0f} MB at most")
    served = len(busy.greetings) + len(tail.greetings)
    print(f"  newcomers: {served} greeted, {busy.failed + tail.failed} failed")
    compare("greeting", busy.greetings, idle.greetings)
    compare("move", busy.moves, idle.moves)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedded", action="store_true", help="SQLite alone")
    parser.add_argument("--games", type=int, default=20_000)
    arguments = parser.parse_args()
    with running_site(arguments.embedded) as running:
        main(running, arguments.games)
