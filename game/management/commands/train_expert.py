from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.solver.expert.training.schedule import SCHEDULES, train
from game.solver.expert.weights import read_network, write_network


class Command(BaseCommand):
    help = "Trains the expert from nothing, on shuffles of its own, and writes its three networks."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write them")
        parser.add_argument("--seed", type=int, default=0, help="of the shuffles and the noise (0)")
        parser.add_argument(
            "--suits",
            type=int,
            choices=SCHEDULES,
            help="only this network, from the one in FOLDER for twice as many suits",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        folder, seed = options["folder"], options["seed"]
        if seed < 0:
            raise CommandError("--seed cannot be negative.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with ProcessPoolExecutor(mp_context=get_context("spawn")) as players:
                for suits in [options["suits"]] if options["suits"] else SCHEDULES:
                    self._train(suits, folder, seed, players)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from None

    def _train(self, suits: int, folder: Path, seed: int, players: Executor) -> None:
        try:
            start = read_network(2 * suits, folder) if 2 * suits in SCHEDULES else None
        except ValueError as error:
            raise CommandError(str(error)) from None
        rounds = sum(term.rounds for term in SCHEDULES[suits])
        for done, (games, wins, network) in enumerate(train(suits, start, seed, players), start=1):
            write_network(network, suits, folder)
            progress = f"{suits}-suit round {done} of {rounds}: won {wins} of {games}"
            self.stderr.write(progress, style_func=str)
