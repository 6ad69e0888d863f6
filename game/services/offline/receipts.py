"""What makes a batch apply once. A receipt is stored with the moves, and lost only with them.

`Record.receipts` holds them as words, the newest first: `BATCH.COUNT.VERSION`.
"""

from typing import NamedTuple

from msgspec.structs import replace

from game.services.play.livegame import LiveGame

# A batch's id changes only when another browser has played, and this allows for several.
_KEPT = 8


class Receipt(NamedTuple):
    # How many of the batch's commands the game has had, and the version that they left it at.
    commands: int
    version: int


def find(game: LiveGame, batch: str) -> Receipt | None:
    for word in game.record.receipts.split():
        name, commands, version = word.split(".")
        if name == batch:
            return Receipt(int(commands), int(version))
    return None


def signed(game: LiveGame, batch: str, commands: int) -> LiveGame:
    record = game.record
    others = [word for word in record.receipts.split() if not word.startswith(f"{batch}.")]
    words = [f"{batch}.{commands}.{record.version}", *others][:_KEPT]
    return LiveGame(replace(record, receipts=" ".join(words)), game.line)
