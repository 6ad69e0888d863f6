"""Times the searches of a review, on games that the light hint has played."""

import argparse
import asyncio
import os
from statistics import median
from time import monotonic

import django

from benchmarks.deals import add_deal_arguments, deal_sets, follow_hints
from game.solver.jobs import FindMoments, FoundMoments, PlayedOut, PlayOut

PATIENCE_SECONDS = 300


async def measure(arguments: argparse.Namespace) -> None:
    from game.runtime.solvers import SolverPool
    from game.services.review.searching import fill

    pool = SolverPool(1)
    async with pool.borrow(PATIENCE_SECONDS) as solver:
        for name, deals in deal_sets(arguments):
            # The expert is loaded when it is first asked.
            await solver.ask(PlayOut(str(deals[0]), ""), PlayedOut, PATIENCE_SECONDS)
            strips, wholes, exact, lost = [], [], 0, 0
            for line in map(follow_hints, deals):
                cards, start = str(line.deal), monotonic()
                *_, strip = [strip async for strip in fill(solver, line, [])]
                strips.append(monotonic() - start)
                turning = [] if strip.winnable_to is None else [strip.winnable_to]
                job = FindMoments(cards, line.packed, turning)
                await solver.ask(job, FoundMoments, PATIENCE_SECONDS)
                await solver.ask(PlayOut(cards, ""), PlayedOut, PATIENCE_SECONDS)
                wholes.append(monotonic() - start)
                lost += not line.position.won
                exact += not line.position.won and not strip.gap
            print(
                f"{name}: strip {median(strips):.1f} s, whole review {median(wholes):.1f} s"
                f" (longest {max(wholes):.1f} s); nothing unknown in {exact} of {lost} losses",
                flush=True,
            )
    await pool.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_deal_arguments(parser, 20)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spidersite.settings")
    django.setup()
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
