"""A game as it is stored."""

import time
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from msgspec import Struct

from game.engine.position import OPENING_SCORE
from game.models.codes import new_game_id
from game.models.deal import Deal
from game.models.game import UNFINISHED, Kind, Status

# The `played_at` of a game that has only been looked at.
NEVER = 0


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def moment(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)


class Record(Struct, frozen=True, kw_only=True, gc=False):
    """All that a game has besides its cards and moves. Times are in milliseconds.

    Redis holds it as JSON, so a field added later needs a default.
    """

    id: str
    player: str
    deal: str
    difficulty: str
    par: int | None = None
    # The day whose daily the deal is, or the race whose deal it is, if any.
    day: date | None = None
    race: str | None = None
    kind: Kind = Kind.CASUAL
    status: Status = Status.PLAYING
    # Rises when the table changes; commands name it.
    version: int = 0
    # Rises with every write, those for hints and the clock too; stores compare it.
    revision: int = 0

    ply: int = 0
    plies: int = 0
    # These follow from the moves, and are kept so that statistics need no replay.
    score: int = OPENING_SCORE
    stock: int = 50
    runs: int = 0
    hidden: int = 44

    clock_ms: int = 0
    # The game that a restart left, until the next move.
    left_ply: int | None = None
    left_clock_ms: int = 0
    undos: int = 0
    hints: int = 0
    restarts: int = 0
    # The player has used the coach on this deal.
    assisted: bool = False

    # The first move.
    started_at: int | None = None
    # The latest change to the table.
    played_at: int
    # When `clock_ms` was last brought up to date; None while the clock stands.
    ticked_at: int | None = None

    @property
    def finished(self) -> bool:
        return self.status not in UNFINISHED


def fresh_record(player: str, deal: Deal, **fields: Any) -> Record:
    fields.setdefault("played_at", now_ms())
    return Record(
        id=new_game_id(),
        player=player,
        deal=deal.code,
        difficulty=deal.difficulty,
        par=deal.par,
        **fields,
    )


class SavedGame(NamedTuple):
    record: Record
    cards: str
    packed: str
