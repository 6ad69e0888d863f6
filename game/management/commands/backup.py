import logging
import signal
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.management.metrics import add_metrics_argument, serve_metrics
from game.runtime import metrics
from game.services.backups import dumps
from game.services.backups.current import disconnect
from game.services.backups.files import BackupError

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Writes a verified backup of the database into a folder. The site can stay open."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "folder", metavar="FOLDER", nargs="?", type=Path, help="default: SPIDER_BACKUP_DIR"
        )
        parser.add_argument("--keep", metavar="DAYS", type=int, help="then delete older backups")
        parser.add_argument("--nightly", action="store_true", help="go on, and take one each night")
        add_metrics_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        folder, keep = options["folder"] or settings.BACKUP_DIR, options["keep"]
        if keep is not None and keep < 1:
            raise CommandError("--keep must be at least 1.")
        if folder == Path("-") or folder.is_file():
            raise CommandError(f"{folder} is not a folder. The backup names its file itself.")
        serve_metrics(options["metrics"])
        if options["nightly"]:
            _every_night(folder, keep)
        try:
            self.stdout.write(str(dumps.take(folder, keep)))
        except (BackupError, OSError) as error:
            raise CommandError(f"{error}\nNo backup was taken.") from None
        finally:
            disconnect()


def _every_night(folder: Path, keep: int | None) -> NoReturn:
    # As an exit, so that a half-written file is removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    succeeded = metrics.JOB_SUCCEEDED.labels("backup")
    while True:
        try:
            succeeded.set(dumps.take_if_due(folder, keep).timestamp())
        except (BackupError, OSError) as error:
            logger.error("The backup failed, and will be tried again: %s", error)
        disconnect()
        time.sleep(dumps.LOOK_SECONDS)
