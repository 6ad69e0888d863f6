"""Reads the deal file that a command names."""

import sys
from contextlib import nullcontext
from pathlib import Path

from django.core.management import CommandError
from django.core.management.base import OutputWrapper

from game.engine.dealfile import Entry, Skipped, read_deals
from game.engine.errors import Malformed
from game.management.progress import Progress

FILE_HELP = "one deal a line, as `[name:] cards [| moves]`, CSV or JSON; - is standard input"


def read_deal_file(name: str, stderr: OutputWrapper) -> list[Entry]:
    def warn(skipped: Skipped) -> None:
        stderr.write(f"Warning: {name}: {skipped}", style_func=str)

    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return read_deals(file, warn, Progress(stderr, "Reading line {} of {}"))
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    except Malformed as error:
        raise CommandError(f"{name}: {error}") from None
