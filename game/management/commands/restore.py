import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.management.claim import claim_data_folder
from game.runtime.outage import Unavailable
from game.services.backups.files import BackupError
from game.services.backups.restoring import restore
from game.services.decisions.keeping import keep


class Command(BaseCommand):
    help = "Replaces all data with a backup, and keeps what it replaces. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="made by `backup`; - is standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with claim_data_folder(alone=True), _as_file(options["file"]) as file:
                told = restore(file, partial(keep, file))
        except Unavailable as error:
            raise CommandError(
                f"A store is not answering. {error}\nNothing was restored."
            ) from None
        except (BackupError, OSError) as error:
            raise CommandError(f"{error}\nNothing was restored.") from None
        self.stdout.write("The backup is restored. " + "\n".join(told))


@contextmanager
def _as_file(name: str) -> Iterator[Path]:
    if name != "-":
        yield Path(name)
        return
    with NamedTemporaryFile(dir=settings.DATA_DIR) as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
        copy.flush()
        yield Path(copy.name)
