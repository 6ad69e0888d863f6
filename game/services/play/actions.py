"""What each command does to a game. Pure: a game and the time in, a game or a `Refusal` out."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.engine.errors import Illegal
from game.engine.line import Line
from game.engine.moves import Move, StockDeal
from game.models import Kind, Status
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.play import clock
from game.services.play.livegame import LiveGame
from game.store.record import Record

MAX_PLIES = 5000

Action = Callable[[LiveGame, int], LiveGame]


def move(played: Move, game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    try:
        line = game.line.play(played)
    except Illegal:
        message = messages.STOCK_EMPTY if isinstance(played, StockDeal) else messages.ILLEGAL_MOVE
        raise Refusal("illegal", message, game) from None
    if line.ply > MAX_PLIES:
        raise Refusal("limit", messages.TOO_MANY_PLIES, game)
    status = Status.WON if line.position.won else Status.PLAYING
    started_at = game.record.started_at or now
    return _change(game, line, now, status=status, started_at=started_at, left_ply=None)


def undo(game: LiveGame, now: int) -> LiveGame:
    return goto(game.line.ply - 1, game, now, messages.NOTHING_TO_UNDO)


def redo(game: LiveGame, now: int) -> LiveGame:
    return goto(game.line.ply + 1, game, now, messages.NOTHING_TO_REDO)


def goto(ply: int, game: LiveGame, now: int, refusal: str = messages.NO_SUCH_PLY) -> LiveGame:
    _require_playing(game)
    record = game.record
    try:
        line = game.line.goto(ply)
    except Illegal:
        raise Refusal("illegal", refusal, game) from None
    if record.left_ply is None or ply == 0:
        return _change(game, line, now, undos=record.undos + (ply < record.ply))
    # Any step into the game that a restart left brings its clock back too.
    return _change(game, line, now, left_ply=None, **_clock_set(record, record.left_clock_ms))


def restart(game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    record = game.record
    if record.left_ply is not None or record.plies == 0:
        return _change(game, game.line, now)
    return _change(
        game,
        game.line.goto(0),
        now,
        restarts=record.restarts + 1,
        left_ply=record.ply,
        left_clock_ms=clock.reading(record, now),
        **_clock_set(record, 0),
    )


def pause(game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    return _change(game, game.line, now, status=Status.PAUSED)


def resume(game: LiveGame, now: int) -> LiveGame:
    if game.record.status is not Status.PAUSED:
        raise Refusal("illegal", messages.NOT_PAUSED, game)
    return _change(game, game.line, now, status=Status.PLAYING)


def give_up(game: LiveGame, now: int) -> LiveGame:
    if game.record.finished:
        return game
    record, line, fields = game.record, game.line, {}
    if record.left_ply and record.kind is Kind.CASUAL:
        # What goes into the history is the game that was played, not its fresh start.
        line, fields = (
            line.goto(record.left_ply),
            {"clock_ms": record.left_clock_ms, "left_ply": None},
        )
    # `played_at` stays, so that this does not become the game last played.
    return _change(game, line, now, status=Status.GIVEN_UP, played_at=record.played_at, **fields)


def count_hint(game: LiveGame, now: int) -> LiveGame:
    if game.record.finished:
        return game
    _require_playing(game)
    return _note(game, now, hints=game.record.hints + 1)


def mark_assisted(game: LiveGame, now: int) -> LiveGame:
    if game.record.assisted or game.record.finished:
        return game
    return _note(game, now, assisted=True, ticked_at=game.record.ticked_at and now)


def sit_down(game: LiveGame, now: int) -> LiveGame:
    """Makes a game that was dealt in the player's absence the one that they last played."""
    return game if game.record.finished else _note(game, now, played_at=now)


def tick(game: LiveGame, now: int) -> LiveGame:
    counts_gaps = clock.can_stop(game.record) and clock.should_run(game.record)
    return _note(game, now) if counts_gaps else game


def stop_clock(game: LiveGame, now: int) -> LiveGame:
    if game.record.ticked_at is None or not clock.can_stop(game.record):
        return game
    return _note(game, now, ticked_at=None)


def look(game: LiveGame, now: int) -> LiveGame:
    return game


def _require_playing(game: LiveGame) -> None:
    if game.record.status is not Status.PLAYING:
        message = messages.ALREADY_WON if game.record.finished else messages.PAUSED
        raise Refusal("illegal", message, game)


def _clock_set(record: Record, ms: int) -> dict[str, int]:
    return {"clock_ms": ms} if clock.can_stop(record) else {}


def _change(game: LiveGame, line: Line, now: int, **fields: Any) -> LiveGame:
    """A change to the table, which takes a new version."""
    position = line.position
    table = {
        "version": game.record.version + 1,
        "played_at": now,
        "ply": line.ply,
        "plies": line.plies,
        "score": position.score,
        "stock": len(position.stock),
        "runs": len(position.completed),
        "hidden": sum([len(column.hidden) for column in position.columns]),
    }
    return _note(LiveGame(game.record, line), now, **(table | fields))


def _note(game: LiveGame, now: int, **fields: Any) -> LiveGame:
    """Any write. It brings the clock up to date, unless `fields` set it."""
    fields = {"clock_ms": clock.reading(game.record, now), "ticked_at": now} | fields
    record = replace(game.record, revision=game.record.revision + 1, **fields)
    if not clock.should_run(record):
        record = replace(record, ticked_at=None)
    return LiveGame(record, game.line)
