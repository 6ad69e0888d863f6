"""Runs the trial and prints its figures. Exits with 1 if a promise was broken."""

import argparse
import asyncio
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.faults.cluster import Cluster, running_cluster
from benchmarks.faults.trial import KINDS, Stuck, Trial, schedule

OLDEST_CHECKPOINT_SECONDS = 5


async def run(cluster: Cluster, options: argparse.Namespace) -> list[str]:
    rng = Random(options.seed)
    async with Trial(cluster, options.bots, rng) as trial:
        for number, kind in enumerate(schedule(options.faults, rng), start=1):
            await trial.inflict(kind, rng.uniform(0.2, options.outage))
            print(f"{number}. {kind}: {trial.until_playing[kind][-1]:.1f} s", file=sys.stderr)
        problems = await trial.finish()
    print(f"{options.faults} faults, seed {options.seed}")
    report(trial)
    if not options.wipes:
        return problems

    # New bots, so that nothing a wipe may lose can excuse a loss above.
    async with Trial(cluster, options.bots, rng) as trial:
        for _ in range(options.wipes):
            await trial.wipe_redis()
        problems += await trial.finish()
    print(f"{options.wipes} wipes of Redis")
    report(trial)
    ages = [age for bot in trial.bots for age in bot.checkpoint_ages]
    print(f"  {len(ages)} games restored, from checkpoints aged {spread(ages)}")
    old = [age for age in ages if age > OLDEST_CHECKPOINT_SECONDS]
    return problems + [f"a checkpoint was {age:.1f} s old" for age in old]


def report(trial: Trial) -> None:
    ledgers, bots = trial.ledgers, trial.bots
    wins = [ledger for ledger in ledgers if ledger.won]
    print(
        f"  {len(bots)} bots, {len(ledgers)} games, {len(wins)} wins"
        f" ({sum(win.ranked for win in wins)} ranked on the daily)\n"
        f"  {sum(len(ledger.steps) for ledger in ledgers)} answered commands"
        f" ({sum(ledger.undos for ledger in ledgers)} undos),"
        f" {sum(bot.resent for bot in bots)} resent,"
        f" of which {sum(bot.resent_and_found_applied for bot in bots)} had been applied"
    )
    for kind in (*KINDS, "wipe"):
        if playing := trial.until_playing[kind]:
            healthy = spread(trial.until_healthy[kind])
            print(f"  {kind}: all playing after {spread(playing)}; healthy after {healthy}")


def spread(seconds: list[float]) -> str:
    return f"{statistics.median(seconds):.1f} s (median), at most {max(seconds):.1f} s"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--wipes", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", type=int, default=12)
    parser.add_argument("--outage", type=float, default=3, help="the longest, in seconds")
    parser.add_argument("--log", type=Path, help="a file for what the servers say")
    options = parser.parse_args()
    with (
        options.log.open("a") if options.log else tempfile.TemporaryFile("w") as log,
        running_cluster(log) as cluster,
    ):
        try:
            problems = asyncio.run(run(cluster, options))
        except Stuck as error:
            problems = [str(error)]
    print("\n".join(problems) or "Nothing was lost or applied twice, and /healthz told the truth.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
