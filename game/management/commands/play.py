import json
import time
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.engine.moves import format_route
from game.management.files import FILE_HELP, read_deal_file
from game.solver.expert.answers import warm_up
from game.solver.expert.player import EFFORTS, play_out

_PROGRESS_SECONDS = 2


class Command(BaseCommand):
    help = (
        "Lets the expert, who sees no hidden card and never undoes, play each deal of a file from"
        " after its moves, and prints a JSON line for each."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument(
            "--effort", choices=EFFORTS, default="standard", help="how wide it searches (standard)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        entries = read_deal_file(options["file"], self.stderr)
        self._report("Loading the expert; the first time, compiling it takes some seconds.")
        warm_up()
        wins = 0
        reported = time.monotonic()
        for done, (name, line) in enumerate(entries, start=1):
            began = time.process_time()
            won, route = play_out(line.position, line.deal.suits, EFFORTS[options["effort"]])
            seconds = round(time.process_time() - began, 4)
            result = {"name": name, "won": won, "route": format_route(route), "seconds": seconds}
            # The whole game, so that `review` can read these lines.
            result |= {"deal": str(line.deal), "moves": format_route(line.moves() + route)}
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
            wins += won
            if done == len(entries) or time.monotonic() - reported > _PROGRESS_SECONDS:
                reported = time.monotonic()
                self._report(f"{done} of {len(entries)}: {wins} won")

    def _report(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)
