from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.engine.deal import shuffled
from game.engine.states import Verdict
from game.services.deals import bank, starters
from game.solver.jobs import Appraise, Appraised
from game.solver.process import answer
from game.solver.solve import warm_up


class Command(BaseCommand):
    help = "Shuffles, grades and solves a new starter pool, as the worker does for the bank."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--output", metavar="FILE", help="default: in place of the pool that ships"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["output"] or starters.FILE)
        if not path.parent.is_dir():
            raise CommandError(f"{path.parent}: there is no such folder")
        warm_up()
        pool: list[starters.Starter] = []
        for suits, grade in bank.KINDS:
            pool += [_find(suits, grade.value) for _ in range(starters.OF_A_KIND)]
            self.stderr.write(f"{len(pool)} deals: {suits}-suit {grade} is done", style_func=str)
        try:
            starters.write(pool, path)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from None


def _find(suits: int, grade: str) -> starters.Starter:
    while True:
        cards = str(shuffled(suits))
        found = answer(Appraise(cards, [grade], bank.SOLVE_SECONDS))
        if isinstance(found, Appraised) and found.verdict is Verdict.WINNABLE:
            return starters.Starter(cards, found.grade, found.ease, found.route)
