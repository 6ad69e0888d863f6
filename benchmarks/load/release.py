"""The web process's CPU for a player, against an earlier commit's with the same traffic."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.load.bots import hang_up
from benchmarks.load.crowd import Crowd
from benchmarks.load.stage import Stage, staged

RELEASE = "d4ebbae"
_ROUNDS, _ROUND_SECONDS = 3, 15


@contextmanager
def released_stage(embedded: bool) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory() as tree:
        archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
        # The safe path keeps this checkout, the working directory, from coming first.
        with staged(embedded, PYTHONPATH=tree, PYTHONSAFEPATH="1", SPIDER_SOLVERS="0") as stage:
            yield stage


async def compare(ours: Stage, theirs: Stage, players: int) -> None:
    """The two take turns, so that both meet the same machine."""
    crowds = [Crowd(ours), Crowd(theirs)]
    for crowd in crowds:
        await crowd.resize(players)
    shares = [0.0, 0.0]
    for _ in range(_ROUNDS):
        for at, crowd in enumerate(crowds):
            shares[at] += (await crowd.run(_ROUND_SECONDS)).shares["web"] / _ROUNDS
    now, then = (share / players * 1e6 for share in shares)
    print(f"CPU for a player: {now:.0f} µs a second, {RELEASE} {then:.0f} µs, ×{now / then:.2f}")
    for crowd in crowds:
        await hang_up(crowd.bots)
