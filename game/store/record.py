"""A game as it is stored."""

import time
from datetime import UTC, date, datetime
from typing import NamedTuple

from msgspec import Struct

from game.engine.kinds import PURPOSES, Kind, Purpose
from game.engine.position import OPENING_SCORE
from game.engine.states import UNFINISHED, Status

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
    # Where Aloita alusta returns to, and the Finnish address that a practice game leads back to.
    start_ply: int = 0
    origin: str = ""
    status: Status = Status.PLAYING
    # Rises when the table changes; commands name it.
    version: int = 0
    # Rises with every write, those for hints and the clock too; stores compare it.
    revision: int = 0
    # Back from a checkpoint or a backup, and unchanged since. Later versions may have been given
    # out, so the next one jumps past them.
    restored: bool = False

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
    # The plies of this line at which a hint was asked.
    hinted: tuple[int, ...] = ()
    # The ids of the cards that were seen and then taken back.
    taken_back: tuple[int, ...] = ()
    # On a daily, the hints and the cards of the player's other games, as last added up.
    hints_elsewhere: int = 0
    seen_elsewhere: tuple[int, ...] = ()
    # The player has used the coach on this deal.
    assisted: bool = False

    # In a contest, the best table that was left behind; `services.play.furthest` has the format.
    furthest: str = ""
    # How far a daily had got when its contest closed, if it was played on afterwards.
    reach_at_close: tuple[int, ...] = ()
    # A `models.game.Cutoff`, if the race and not its player gave the game up.
    cutoff: str = ""

    # How far the latest batches have been applied; `services.play.batch` has the format.
    receipts: str = ""

    # The first move.
    started_at: int | None = None
    # The latest change to the table.
    played_at: int
    ended_at: int | None = None
    # When `clock_ms` was last brought up to date; None while the clock stands.
    ticked_at: int | None = None

    @property
    def purpose(self) -> Purpose:
        return PURPOSES[self.kind]

    @property
    def peeked(self) -> set[int]:
        """The ids of the cards that each count as a help."""
        return {*self.taken_back, *self.seen_elsewhere}

    @property
    def helps(self) -> int:
        return self.hints + self.hints_elsewhere + len(self.peeked)

    @property
    def can_go_on(self) -> bool:
        """Uusi peli may have given up a stale copy of a game that was being played elsewhere."""
        return not self.finished or (self.status is Status.GIVEN_UP and self.purpose.can_give_up)

    @property
    def finished(self) -> bool:
        return self.status not in UNFINISHED


class SavedGame(NamedTuple):
    record: Record
    cards: str
    packed: str


class Change(NamedTuple):
    old: Record
    new: Record
    packed: str
    # The moves that `old` was stored with, if they are known. What is the same is not rewritten.
    old_packed: str = ""
