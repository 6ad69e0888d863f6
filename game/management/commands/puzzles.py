from collections.abc import Iterable
from itertools import islice
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.engine.puzzle import Composition
from game.services.puzzles import shipped


class Command(BaseCommand):
    help = "Prints a JSON line for each puzzle that ships."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--remake", action="store_true", help="compose them again from their seeded shuffles"
        )
        parser.add_argument(
            "--count", type=int, default=shipped.COUNT, help=f"how many ({shipped.COUNT})"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["count"] < 0:
            raise CommandError("--count cannot be negative")
        puzzles: Iterable[Composition]
        if options["remake"]:
            # Only now, since it loads Numba.
            from game.composer.collection import compose

            puzzles = compose()
        else:
            puzzles = shipped.read()
        for puzzle in islice(puzzles, options["count"]):
            self.stdout.write(msgspec.json.encode(puzzle).decode())
            self.stdout.flush()
