"""Does a long game cost more than a short one, and does one player's work hold up another?

python -m benchmarks.long_games
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.sites import ARRANGEMENTS, median_and_p99, played_ms, running_site
from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE, shuttling

ROUNDS = 500
SECONDS = 4
# The most that the rate limit would let one socket send.
NEIGHBOUR_PAUSE = 1 / 30


def compare_plies(short: Client, long: Client) -> None:
    times: dict[tuple[str, Client], list[float]] = {}
    for _ in range(ROUNDS):
        for player in (short, long):
            move = shuttling(player.game["ply"] + 1)[-1]
            times.setdefault(("move", player), []).append(played_ms(player, move))
            times.setdefault(("undo", player), []).append(played_ms(player, "undo"))
    for do in ("move", "undo"):
        early, late = (statistics.median(times[do, player]) for player in (short, long))
        print(f"  {do}: {early:.2f} ms at ply 4, {late:.2f} ms at ply 4000, ×{late / early:.2f}")


def moves_beside(player: Client, name: str, neighbour: Callable[[], object]) -> None:
    end = time.monotonic() + SECONDS

    def keep_busy() -> None:
        while time.monotonic() < end:
            neighbour()
            time.sleep(NEIGHBOUR_PAUSE)

    times = []
    with ThreadPoolExecutor() as threads:
        busy = threads.submit(keep_busy)
        while time.monotonic() < end:
            times += [played_ms(player, "d"), played_ms(player, "undo")]
            time.sleep(0.003)
        busy.result()
    print(f"  moves beside {name}: {median_and_p99(times)}")


def measure(arrangement: str) -> None:
    print(arrangement)
    with running_site(arrangement) as site:
        query = f"deal={site.import_deal(WIN['deal'])}"
        short, long, hinted = (Client(site, query=query) for _ in range(3))
        with short, long, hinted:
            short.play(shuttling(4))
            long.play(shuttling(4000))
            hinted.play(WIN_ROUTE[:50])
            compare_plies(short, long)
            moves_beside(short, "nobody", lambda: None)
            moves_beside(
                short, "goto", lambda: long.ask("goto", ply=3999 - long.game["ply"] % 4000)
            )
            moves_beside(short, "hints", lambda: hinted.ask("hint"))
            moves_beside(short, "reloads", lambda: Client(site, long.token).__exit__())


if __name__ == "__main__":
    for arrangement in ARRANGEMENTS:
        measure(arrangement)
