import asyncio
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.management.schema import migrate
from game.services.demo import filling


class Command(BaseCommand):
    help = "Fills a demonstration site with deals, past dailies and games played by bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=10, help="days of play (default 10)")
        parser.add_argument("--players", type=int, default=60, help="bots (default 60)")
        parser.add_argument(
            "--mix-with-real-games",
            action="store_true",
            help="go on even if people have played here; the bots then join their top lists",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        days, players = options["days"], options["players"]
        if days < 1 or players < 1:
            raise CommandError("--days and --players must be at least 1.")
        migrate()
        if filling.has_real_games() and not options["mix_with_real_games"]:
            raise CommandError(
                "People have played on this site, and bots would stay in its statistics for good. "
                "Use another SPIDER_DATA_DIR or database, or pass --mix-with-real-games."
            )
        self.stdout.write("Solving deals…")
        asyncio.run(filling.verify_deals(days))
        self.stdout.write("Playing…")
        self.stdout.write(f"Bots played {filling.play(days, players, Random())} games.")
