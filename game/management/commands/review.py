import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.management.files import FILE_HELP, read_deal_file
from game.management.progress import Progress
from game.solver.expert.answers import warm_up
from game.solver.review.game import review


class Command(BaseCommand):
    help = (
        "Reviews the moves of each deal of a file from what their player could see, and prints a"
        " JSON line for each: skill, luck, the chance of winning at each ply, and the mistakes."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        entries = read_deal_file(options["file"], self.stderr)
        loading = "Loading the expert; the first time, compiling it takes some seconds."
        self.stderr.write(loading, style_func=str)
        warm_up()
        progress = Progress(self.stderr, "Reviewing game {} of {}")
        for number, (name, line) in enumerate(entries, start=1):
            progress(number, len(entries))
            found = review(line)
            moments = [
                {
                    "ply": mistake.ply,
                    "cost": mistake.cost,
                    "played": mistake.played,
                    "better": mistake.better,
                    "principle": mistake.principle,
                }
                for mistake in found.mistakes
            ]
            result = {
                "name": name,
                "skill": found.skill,
                "luck": found.luck,
                "chances": list(enumerate(found.chances)),
                "moments": moments,
            }
            self.stdout.write(json.dumps(result))
            self.stdout.flush()
