"""Are moves as fast with the coach saturated as without it?

python -m benchmarks.coach
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.sites import ARRANGEMENTS, median_and_p99, played_ms, running_site
from game.engine.deal import shuffled
from tests.support.clients import Client
from tests.support.servers import Site

SECONDS = 8
ASKERS = 16


def time_moves(player: Client) -> str:
    end, times = time.monotonic() + SECONDS, []
    while time.monotonic() < end:
        times += [played_ms(player, "d"), played_ms(player, "undo")]
        time.sleep(0.005)
    return median_and_p99(times)


def keep_asking(site: Site, code: str, end: float) -> Counter[str]:
    """Asks about a four-suit deal that has been dealt out blindly, which takes long to decide."""
    answers = Counter[str]()
    with Client(site, query=f"deal={code}") as asker:
        asker.play(["d"] * 3)
        while time.monotonic() < end:
            reply = asker.ask("retrace")
            answers[reply.get("code", "answered")] += 1
            time.sleep(0.25)
    return answers


def measure(arrangement: str) -> None:
    with running_site(arrangement) as site, Client(site) as player:
        file = "\n".join(str(shuffled(4, Random(seed))) for seed in range(ASKERS))
        codes = site.run("import_deals", "-", stdin=file).stdout.split()[1::2]
        while player.ask("coach")["type"] == "error":
            time.sleep(1)
        print(f"{arrangement}\n  coach idle: {time_moves(player)}")
        with ThreadPoolExecutor(ASKERS) as threads:
            end = time.monotonic() + SECONDS + 1
            askers = [threads.submit(keep_asking, site, code, end) for code in codes]
            time.sleep(1)
            print(f"  coach saturated: {time_moves(player)}")
        print(f"  questions: {dict(sum((asker.result() for asker in askers), Counter[str]()))}")


if __name__ == "__main__":
    for arrangement in ARRANGEMENTS:
        measure(arrangement)
