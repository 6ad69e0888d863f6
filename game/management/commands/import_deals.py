from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.management.files import FILE_HELP, read_deal_file
from game.management.schema import migrate
from game.services.deals import lookup


class Command(BaseCommand):
    help = "Stores the deals of a file, all or none, and prints `name code` for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        entries = read_deal_file(options["file"])
        migrate()
        stored = lookup.store_all(entry.line.deal for entry in entries)
        for entry, deal in zip(entries, stored, strict=True):
            self.stdout.write(f"{entry.name} {deal.code}")
