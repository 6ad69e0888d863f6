import gc
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.management.files import FILE_HELP, read_deal_file
from game.management.progress import Progress
from game.management.schema import migrate
from game.services.deals import importing


class Command(BaseCommand):
    help = "Stores the deals of a file, all or none, and prints `name code` for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument(
            "--verify", action="store_true", help="also ask the worker to solve and grade them"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        entries = read_deal_file(options["file"], self.stderr)
        migrate()
        # A collection over a large file's deals would hold up a transaction, and so every move.
        gc.freeze()
        progress = Progress(self.stderr, "Storing deal {} of {}")
        imported = importing.import_entries(entries, progress)
        if options["verify"]:
            importing.verify([row.deal for row in imported])
        for row in imported:
            self.stdout.write(f"{row.name} {row.deal.code}")
