"""Reads the deal file that a command names."""

import sys
from pathlib import Path

from django.core.management import CommandError

from game.engine.dealfile import Entry, read_deals
from game.engine.errors import Malformed

FILE_HELP = "one deal a line, as `[name:] cards [| moves]`; - is standard input"


def read_deal_file(name: str) -> list[Entry]:
    try:
        if name == "-":
            return read_deals(sys.stdin.buffer)
        with Path(name).open("rb") as file:
            return read_deals(file)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    except Malformed as error:
        raise CommandError(f"{name}: {error}") from None
