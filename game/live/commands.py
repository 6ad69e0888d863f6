"""Parses a frame into a typed command."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.deal import DEAL_SIZE
from game.engine.errors import Malformed
from game.engine.moves import parse_move
from game.models import Difficulty
from game.models.codes import GAME_ID_LENGTH
from game.services.games.spares import Want
from game.services.play.actions import MAX_PLIES
from game.services.play.base import Base, Count

MAX_MESSAGE_BYTES = 4096
# Room for the longest game, and under the limit of a frame.
MAX_BATCH_BYTES = 60_000

Short = Annotated[str, Meta(max_length=64)]
Word = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{1,32}\Z")]
GameId = Annotated[str, Meta(pattern=rf"\A[A-Za-z0-9]{{{GAME_ID_LENGTH}}}\Z")]
Milliseconds = Annotated[int, Meta(ge=0, le=2**53)]
Suits = Literal[1, 2, 4]
CommandId = int | Short


class Command(Struct, frozen=True, tag_field="do", tag=str.lower):
    id: CommandId


class OnVersion(Command, frozen=True):
    game: Short
    version: int


class Play(OnVersion, frozen=True):
    """A batch of one."""

    @property
    def word(self) -> str:
        return str(self.__struct_config__.tag)


class Move(Play, frozen=True):
    move: Short

    def __post_init__(self) -> None:
        parse_move(self.move)

    @property
    def word(self) -> str:
        return self.move


class Undo(Play, frozen=True): ...


class Redo(Play, frozen=True): ...


class Restart(Play, frozen=True): ...


class Pause(Play, frozen=True): ...


class Resume(Play, frozen=True): ...


class Hint(Play, frozen=True): ...


class Outlook(OnVersion, frozen=True): ...


class Coach(OnVersion, frozen=True): ...


class Retrace(OnVersion, frozen=True): ...


class Goto(Play, frozen=True):
    ply: int

    @property
    def word(self) -> str:
        # Any ply that no game has is refused in the same way.
        return f"goto:{self.ply if 0 <= self.ply <= MAX_PLIES else MAX_PLIES + 1}"


class Branch(OnVersion, frozen=True):
    ply: int


class Sync(Command, frozen=True):
    game: Short | None = None


class Tick(Command, frozen=True):
    game: Short | None = None
    hidden: bool = False


class New(Command, frozen=True):
    suits: Suits | None = None
    difficulty: Difficulty = Difficulty.RANDOM
    deal: Short | None = None
    # The game that `suits` gives up. Without it, the one that the socket has open.
    give_up: Short | None = None

    def __post_init__(self) -> None:
        if (self.suits is None) == (self.deal is None):
            raise ValueError("Give either `suits` or `deal`")


class Unseal(Command, frozen=True):
    game: Short
    # For a contested game, the faces seen so far in place of a refusal.
    seen: bool = False


class CatchUp(Command, frozen=True, tag="catch_up"):
    game: GameId
    batch: Word
    commands: str
    version: int | None = None
    offset: Count = 0
    ms: Milliseconds | None = None
    left_ms: Milliseconds = 0
    ago_ms: Milliseconds = 0
    base: Base | None = None
    deal: Short = ""
    cards: Annotated[str, Meta(max_length=2 * DEAL_SIZE)] = ""
    owner: Word | None = None


class Spares(Command, frozen=True):
    wanted: Annotated[list[Want], Meta(max_length=12)]
    held: Annotated[list[Word], Meta(max_length=100)] = []


class Options(Command, frozen=True):
    options: Annotated[dict[Word, Word | bool], Meta(max_length=40)] | None = None


class Daily(Command, frozen=True):
    suits: Suits
    date: datetime.date | None = None


class Watch(Command, frozen=True):
    suits: Suits
    date: datetime.date | None = None


class Unwatch(Command, frozen=True): ...


class Race(Command, frozen=True):
    suits: Suits
    difficulty: Difficulty = Difficulty.RANDOM


class OnRace(Command, frozen=True):
    race: Short


class Join(OnRace, frozen=True): ...


class Start(OnRace, frozen=True): ...


class Resign(OnRace, frozen=True): ...


AnyCommand = (
    Move
    | Undo
    | Redo
    | Restart
    | Pause
    | Resume
    | Hint
    | Outlook
    | Goto
    | Sync
    | Tick
    | New
    | Unseal
    | CatchUp
    | Spares
    | Options
    | Coach
    | Retrace
    | Branch
    | Daily
    | Watch
    | Unwatch
    | Race
    | Join
    | Start
    | Resign
)


class _Envelope(Struct):
    id: CommandId | None = None


class _Name(Struct):
    do: str


_commands: msgspec.json.Decoder[AnyCommand] = msgspec.json.Decoder(AnyCommand)
_envelopes = msgspec.json.Decoder(_Envelope)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def parse(frame: str | bytes) -> AnyCommand:
    """Raises `Malformed`."""
    if isinstance(frame, bytes):
        raise Malformed("Send text frames")
    try:
        return _commands.decode(frame)
    except _UNREADABLE as error:
        raise Malformed(str(error)[:200]) from None


def is_too_long(frame: str | bytes) -> bool:
    size = len(frame if isinstance(frame, bytes) else frame.encode())
    if not MAX_MESSAGE_BYTES < size <= MAX_BATCH_BYTES:
        return size > MAX_BATCH_BYTES
    try:
        return msgspec.json.decode(frame, type=_Name).do != "catch_up"
    except _UNREADABLE:
        return True


def id_of(frame: str | bytes) -> CommandId | None:
    """The id of a frame that is being refused, if it has one."""
    try:
        return _envelopes.decode(frame).id
    except _UNREADABLE:
        return None
