"""Runs the trial and prints its figures. Exits with 1 if a promise was broken."""

import argparse
import asyncio
import statistics
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path
from random import Random

from benchmarks.faults.actor import Wronged
from benchmarks.faults.cluster import HOSTS, Cluster, running_cluster
from benchmarks.faults.hosts import leave_the_machines_network, network
from benchmarks.faults.kinds import KINDS, PARTITIONS, schedule, schedule_with_partitions
from benchmarks.faults.offline import OfflineBot
from benchmarks.faults.trial import FASTEST_PACE, PAIR, Stuck, Trial
from benchmarks.faults.troupe import everyone, lone_players
from tests.support.servers import LOOPBACK

OLDEST_CHECKPOINT_SECONDS = 5
ALL_WELL = "Nothing was lost or applied twice, and /healthz told the truth."


async def run(cluster: Cluster, options: argparse.Namespace) -> list[str]:
    rng, order = Random(options.seed), schedule_with_partitions if options.hosts else schedule
    async with Trial(cluster, everyone, options.bots, rng, options.pace) as trial:
        for number, fault in enumerate(order(options.faults, rng), start=1):
            waited = await trial.inflict(fault, rng.uniform(0.2, options.outage))
            print(f"{number}. {' and '.join(fault)}: {waited:.1f} s", file=sys.stderr)
        problems = await trial.finish()
    print(f"{options.faults} faults, seed {options.seed}")
    report(trial)
    if not options.wipes:
        return problems

    # New bots, so that nothing a wipe may lose can excuse a loss above.
    async with Trial(cluster, lone_players, options.bots, rng, options.pace) as trial:
        for _ in range(options.wipes):
            await trial.wipe_redis()
        problems += await trial.finish()
    print(f"{options.wipes} wipes of Redis")
    report(trial)
    ages = [age for bot in trial.players for age in bot.checkpoint_ages]
    print(f"  {len(ages)} games restored, from checkpoints aged {spread(ages)}")
    old = [age for age in ages if age > OLDEST_CHECKPOINT_SECONDS]
    return problems + [f"a checkpoint was {age:.1f} s old" for age in old]


def report(trial: Trial) -> None:
    ledgers, bots = trial.ledgers, trial.bots
    wins = [ledger for ledger in ledgers if ledger.won]
    races = [race for bot in bots for race in bot.races]
    steps = [step for ledger in ledgers for step in ledger.steps]
    batched = [ledger for bot in bots if isinstance(bot, OfflineBot) for ledger in bot.ledgers]
    print(
        f"  {len(bots)} bots, {len(ledgers)} games, {len(wins)} wins"
        f" ({sum(win.ranked for win in wins)} ranked on the daily)\n"
        f"  {len(steps)} answered moves and undos,"
        f" {sum(len(ledger.steps) for ledger in batched)} of them in batches\n"
        f"  {len(races)} races with {sum(len(race.wins) for race in races)} places,"
        f" {sum(len(bot.groups) for bot in bots)} groups, {sum(bot.forms for bot in bots)} forms\n"
        f"  {sum(bot.resent for bot in bots)} commands, batches and forms resent, of which"
        f" {sum(bot.resent_and_found_applied for bot in bots)} were seen to have been applied"
    )
    for kind in (*KINDS, *PARTITIONS, PAIR, "wipe"):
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
    parser.add_argument("--bots", type=int, default=6, help="how many play alone, move by move")
    parser.add_argument("--pace", type=float, default=FASTEST_PACE, help="seconds between moves")
    parser.add_argument("--outage", type=float, default=3, help="the longest, in seconds")
    parser.add_argument("--log", type=Path, help="a file for what the servers say")
    parser.add_argument("--hosts", action="store_true", help="with partitions; it needs root")
    options = parser.parse_args()
    if options.hosts:
        leave_the_machines_network()
    with (
        options.log.open("a") if options.log else tempfile.TemporaryFile("w") as log,
        network(HOSTS) if options.hosts else nullcontext([LOOPBACK] * HOSTS) as hosts,
        running_cluster(2, options.faults + 2, log, hosts) as cluster,
    ):
        try:
            problems = asyncio.run(run(cluster, options))
        except (Stuck, Wronged) as error:
            problems = [str(error)]
        # Before the servers are stopped, which a stuck one may not allow.
        print("\n".join(problems) or ALL_WELL, flush=True)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
