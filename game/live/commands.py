"""Parses a frame into a typed command."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.errors import Malformed
from game.engine.moves import parse_move
from game.models import Difficulty

MAX_MESSAGE_BYTES = 4096

Short = Annotated[str, Meta(max_length=64)]
Suits = Literal[1, 2, 4]
CommandId = int | Short


class Command(Struct, frozen=True, tag_field="do", tag=str.lower):
    id: CommandId


class OnVersion(Command, frozen=True):
    game: Short
    version: int


class Move(OnVersion, frozen=True):
    move: Short

    def __post_init__(self) -> None:
        parse_move(self.move)


class Undo(OnVersion, frozen=True): ...


class Redo(OnVersion, frozen=True): ...


class Restart(OnVersion, frozen=True): ...


class Pause(OnVersion, frozen=True): ...


class Resume(OnVersion, frozen=True): ...


class Hint(OnVersion, frozen=True): ...


class Outlook(OnVersion, frozen=True): ...


class Coach(OnVersion, frozen=True): ...


class Retrace(OnVersion, frozen=True): ...


class Goto(OnVersion, frozen=True):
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

    def __post_init__(self) -> None:
        if (self.suits is None) == (self.deal is None):
            raise ValueError("Give either `suits` or `deal`")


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
    | Coach
    | Retrace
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
    return len(frame if isinstance(frame, bytes) else frame.encode()) > MAX_MESSAGE_BYTES


def id_of(frame: str | bytes) -> CommandId | None:
    """The id of a frame that is being refused, if it has one."""
    try:
        return _envelopes.decode(frame).id
    except _UNREADABLE:
        return None
