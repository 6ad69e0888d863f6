import argparse
import asyncio
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.management.metrics import add_metrics_argument, serve_metrics
from game.services.worker import work


class Command(BaseCommand):
    help = "Does the background work until it is stopped. Safe to run twice."

    def add_arguments(self, parser: CommandParser) -> None:
        # `serve` holds the other end of standard input, so even `kill -9` leaves no orphan.
        parser.add_argument("--until-eof", action="store_true", help=argparse.SUPPRESS)
        parser.add_argument("--no-backups", action="store_true", help="they are taken elsewhere")
        add_metrics_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        serve_metrics(options["metrics"])
        asyncio.run(
            _work_until_stopped(until_eof=options["until_eof"], backups=not options["no_backups"])
        )


async def _work_until_stopped(*, until_eof: bool, backups: bool) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()

    def parent_left() -> None:
        loop.remove_reader(sys.stdin)
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)
    if until_eof:
        loop.add_reader(sys.stdin, parent_left)
    await work(stop, backups=backups)
