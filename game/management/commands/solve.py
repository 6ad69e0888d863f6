import json
import math
import time
from argparse import ArgumentTypeError
from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.engine.moves import format_route
from game.engine.states import Verdict
from game.management.files import FILE_HELP, read_deal_file
from game.solver.solve import Budget, shorten, solve, warm_up

_FOUND = (Verdict.WINNABLE, Verdict.LOST, Verdict.UNKNOWN)
_PROGRESS_SECONDS = 2


class Command(BaseCommand):
    help = "Solves each deal of a file from after its moves, and prints a JSON line for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument(
            "--seconds", type=seconds, default=10, metavar="S", help="CPU time a deal (10)"
        )
        parser.add_argument(
            "--shortest", action="store_true", help="spend the time on a shorter route"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        entries = read_deal_file(options["file"], self.stderr)
        self._report("Loading the solver; the first time, compiling it takes some seconds.")
        warm_up()
        verdicts: Counter[Verdict] = Counter()
        reported = time.monotonic()
        for done, (name, line) in enumerate(entries, start=1):
            budget = Budget(options["seconds"])
            solution = solve(line.position, budget)
            if options["shortest"]:
                solution = shorten(line.position, solution, budget)
            won = solution.verdict is Verdict.WINNABLE
            result = {
                "name": name,
                "verdict": solution.verdict,
                "route": format_route(solution.route) if won else None,
                "seconds": round(options["seconds"] - budget.left(), 4),
            }
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
            verdicts[solution.verdict] += 1
            if done == len(entries) or time.monotonic() - reported > _PROGRESS_SECONDS:
                reported = time.monotonic()
                tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in _FOUND)
                self._report(f"{done} of {len(entries)}: {tally}")

    def _report(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)


def seconds(text: str) -> float:
    value = float(text.replace(",", "."))
    if not 0 < value < math.inf:
        raise ArgumentTypeError("must be a positive number")
    return value
