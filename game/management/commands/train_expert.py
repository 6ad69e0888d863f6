from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.solver.expert.training.course import COURSE, train
from game.solver.expert.weights import write_network


class Command(BaseCommand):
    help = "Trains the expert from nothing, on shuffles of its own, and writes its three networks."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write them")
        parser.add_argument("--seed", type=int, default=0, help="of the shuffles and the noise (0)")

    def handle(self, *args: Any, **options: Any) -> None:
        folder, seed = options["folder"], options["seed"]
        if seed < 0:
            raise CommandError("--seed cannot be negative.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._train(folder, seed)
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None

    def _train(self, folder: Path, seed: int) -> None:
        rounds = sum(term.rounds for term in COURSE)
        for done, (suits, games, wins, network) in enumerate(train(COURSE, seed), start=1):
            write_network(network, suits, folder)
            progress = f"Round {done} of {rounds}: won {wins} of {games} {suits}-suit games"
            self.stderr.write(progress, style_func=str)
