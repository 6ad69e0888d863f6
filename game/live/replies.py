"""The messages that the server sends. A field that is `UNSET` is left out."""

import datetime
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from game.engine.moves import format_route
from game.engine.states import Verdict
from game.live.commands import CommandId
from game.live.game_state import Clock, GameState
from game.runtime.refusal import Code, Refusal
from game.services.advice import hints
from game.services.dailies.board import Entry, Expert
from game.services.games.spares import Spare
from game.services.play.livegame import LiveGame
from game.services.play.refusals import GameRefusal
from game.services.play.seals import seen_cards
from game.services.races.standings import Standing
from game.solver.jobs import Judged, Retraced

PROTOCOL_VERSION = 1


class Message(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    # That of the command answered. A push has none.
    id: CommandId | UnsetType | None = UNSET


class State(Message, frozen=True):
    game: GameState
    # As in `Unsealed`, for a client that plays on its own copy.
    cards: str | UnsetType = UNSET
    moves: str | UnsetType = UNSET
    sealed: bool | UnsetType = UNSET
    left_ms: int | UnsetType = UNSET
    # Only in the greeting.
    protocol: int | UnsetType = UNSET
    saved: bool | UnsetType = UNSET
    guest: str | UnsetType = UNSET
    owner: str | UnsetType = UNSET
    epoch: str | UnsetType = UNSET


class Unsealed(Message, frozen=True):
    version: int
    cards: str
    moves: str
    sealed: bool
    left_ms: int
    game: GameState


class CaughtUp(Message, frozen=True, tag="caught_up"):
    count: int
    in_step: bool
    game: GameState
    kept: bool


class Spares(Message, frozen=True):
    deals: list[Spare]
    retired: list[str]


class Options(Message, frozen=True):
    options: dict[str, str | bool] | None


class Ok(Message, frozen=True):
    version: int | UnsetType = UNSET
    clock: Clock | UnsetType = UNSET


class Idea(Struct, frozen=True):
    move: str
    reason: str
    plan: str
    principle: str


class Hint(Message, frozen=True):
    version: int
    move: str | None
    dead_end: bool
    reason: str | None
    ideas: list[Idea]


class Outlook(Message, frozen=True):
    version: int
    dead_end: bool
    finish: str | None


class Judgement(Message, frozen=True, tag="verdict"):
    version: int
    verdict: Verdict
    route: str | UnsetType


class TurningPoint(Message, frozen=True, tag="turning_point"):
    version: int
    ply: int | None
    route: str | None
    move: str | None
    after: Verdict | None


class Board(Message, frozen=True):
    date: datetime.date
    suits: int
    playing: int
    won: int
    top: list[Entry]
    top_flawless: list[Entry]
    voided: bool
    expert: Expert | None
    html: str


class Race(Message, frozen=True):
    code: str
    suits: int
    difficulty: str
    status: str
    starts_in_ms: int | None
    closes_in_ms: int | None
    racers: list[Standing]
    rematch: str | None
    html: str
    you: int | UnsetType = UNSET


class Error(Message, frozen=True):
    code: Code
    message: str
    reason: str | UnsetType = UNSET
    detail: str | UnsetType = UNSET
    game: GameState | UnsetType = UNSET


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def state(game: LiveGame) -> State:
    return State(GameState.of(game, with_legal=True))


def state_with_cards(game: LiveGame, *, sealed: bool) -> State:
    return State(GameState.of(game, with_legal=False), **_known_cards(game, sealed))


def unsealed(game: LiveGame, *, sealed: bool, with_legal: bool = True) -> Unsealed:
    table = GameState.of(game, with_legal=with_legal)
    return Unsealed(game.record.version, game=table, **_known_cards(game, sealed))


def _known_cards(game: LiveGame, sealed: bool) -> dict[str, Any]:
    record, line = game
    return {
        "cards": seen_cards(line) if sealed else str(line.deal),
        "moves": format_route(line.moves()),
        "sealed": sealed,
        "left_ms": record.left_clock_ms,
    }


def ticked(game: LiveGame) -> Ok:
    return Ok(game.record.version, Clock.of(game))


def hint(version: int, advice: hints.Advice) -> Hint:
    move, reason = advice.ideas[0][:2] if advice.ideas else (None, None)
    return Hint(version, move, advice.dead_end, reason, [Idea(*idea) for idea in advice.ideas])


def outlook(version: int, seen: hints.Outlook) -> Outlook:
    return Outlook(version, seen.dead_end, format_route(seen.finish) if seen.finish else None)


def verdict(game: LiveGame, judged: Judged) -> Judgement:
    route = judged.route if judged.verdict is Verdict.WINNABLE else UNSET
    return Judgement(game.record.version, judged.verdict, route)


def turning_point(game: LiveGame, found: Retraced) -> TurningPoint:
    moves = () if found.ply is None else game.line.moves(found.ply, game.line.ply)
    return TurningPoint(
        version=game.record.version,
        ply=found.ply,
        route=None if found.ply is None else found.route,
        move=str(moves[0]) if moves else None,
        after=found.after,
    )


def error(refusal: Refusal, *, with_legal: bool = True) -> Error:
    game = refusal.game if isinstance(refusal, GameRefusal) else None
    return Error(
        refusal.code,
        refusal.message,
        reason=refusal.reason or UNSET,
        game=GameState.of(game, with_legal=with_legal) if game else UNSET,
    )
