"""What each command does to a game. Pure: a game and the time in, a game or `Forbidden` out."""

from collections.abc import Callable
from datetime import date
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from game.engine.days import close_of
from game.engine.errors import Illegal
from game.engine.line import Line
from game.engine.moves import Move, StockDeal
from game.engine.states import UNFINISHED, Status
from game.engine.view import unseen
from game.services.play import clock, furthest
from game.services.play.livegame import LiveGame
from game.store.record import Record

MAX_PLIES = 5000

Action = Callable[[LiveGame, int], LiveGame]


class Rule(Enum):
    ILLEGAL_MOVE = auto()
    STOCK_EMPTY = auto()
    TOO_MANY_PLIES = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_SUCH_PLY = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    ALREADY_WON = auto()
    IN_CONTEST = auto()
    UNSEEN_CARD = auto()


class Forbidden(Exception):
    def __init__(self, rule: Rule) -> None:
        super().__init__(rule.name)
        self.rule = rule


def move(played: Move, game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    try:
        line = game.line.play(played)
    except Illegal:
        rule = Rule.STOCK_EMPTY if isinstance(played, StockDeal) else Rule.ILLEGAL_MOVE
        raise Forbidden(rule) from None
    if line.ply > MAX_PLIES:
        raise Forbidden(Rule.TOO_MANY_PLIES)
    status = Status.WON if line.position.won else Status.PLAYING
    record = game.record
    return take_line(
        line,
        game,
        now,
        status=status,
        started_at=record.started_at or now,
        left_ply=None,
        **parting_at(record.ply, record),
    )


def undo(game: LiveGame, now: int) -> LiveGame:
    return goto(game.line.ply - 1, game, now, Rule.NOTHING_TO_UNDO)


def redo(game: LiveGame, now: int) -> LiveGame:
    return goto(game.line.ply + 1, game, now, Rule.NOTHING_TO_REDO)


def goto(ply: int, game: LiveGame, now: int, rule: Rule = Rule.NO_SUCH_PLY) -> LiveGame:
    _require_playing(game)
    record = game.record
    try:
        line = game.line.goto(ply)
    except Illegal:
        raise Forbidden(rule) from None
    if record.left_ply is None or ply == record.start_ply:
        return take_line(line, game, now, undos=record.undos + (ply < record.ply))
    # Any step into the game that a restart left brings its clock back too.
    return take_line(line, game, now, left_ply=None, **_clock_set(record, record.left_clock_ms))


def restart(game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    record = game.record
    if record.left_ply is not None or record.plies == record.start_ply:
        # There is no game to leave.
        return take_line(game.line.goto(record.start_ply), game, now)
    return take_line(
        game.line.goto(record.start_ply),
        game,
        now,
        restarts=record.restarts + 1,
        left_ply=record.ply,
        left_clock_ms=clock.reading(record, now),
        **_clock_set(record, 0),
    )


def pause(game: LiveGame, now: int) -> LiveGame:
    _require_playing(game)
    return take_line(game.line, game, now, status=Status.PAUSED)


def resume(game: LiveGame, now: int) -> LiveGame:
    if game.record.status is not Status.PAUSED:
        raise Forbidden(Rule.NOT_PAUSED)
    return take_line(game.line, game, now, status=Status.PLAYING)


def give_up(game: LiveGame, now: int) -> LiveGame:
    if game.record.finished:
        return game
    record, line = game.record, game.line
    fields: dict[str, Any] = {}
    if record.left_ply and not record.purpose.contest:
        # What goes into the history is the game that was played, not its fresh start.
        line, fields = (
            line.goto(record.left_ply),
            {"clock_ms": record.left_clock_ms, "left_ply": None},
        )
    elif record.purpose.contest:
        # The place and the replay are those of the racer's furthest table.
        line, fields = furthest.line_of(game), {"left_ply": None, "furthest": ""}
    # `played_at` stays, so that this does not become the game last played.
    return take_line(line, game, now, status=Status.GIVEN_UP, played_at=record.played_at, **fields)


def make_way(game: LiveGame, now: int) -> LiveGame:
    """For a new game."""
    return give_up(game, now) if game.record.purpose.can_give_up else game


def cut_off(cutoff: str, most_ms: int, game: LiveGame, now: int) -> LiveGame:
    """A race ends the game. Its end may be noticed late, which the clock must not show."""
    if game.record.finished:
        return game
    record, line = give_up(game, now)
    return LiveGame(replace(record, cutoff=cutoff, clock_ms=min(record.clock_ms, most_ms)), line)


def count_hint(game: LiveGame, now: int) -> LiveGame:
    if game.record.finished:
        return game
    _require_playing(game)
    record = game.record
    if record.purpose.contest and record.ply in record.hinted:
        # A second press, or a browser that has lost the reply, learns nothing new.
        return game
    hinted = tuple(sorted({*record.hinted, record.ply}))
    return note(game, now, hints=record.hints + 1, hinted=hinted)


def sit_down(game: LiveGame, now: int) -> LiveGame:
    """Makes a game that was dealt in the player's absence the one that they last played."""
    if game.record.finished:
        return game
    return note(game, now, played_at=now)


def tick(game: LiveGame, now: int) -> LiveGame:
    counts_gaps = game.record.purpose.clock_stops and clock.should_run(game.record)
    return note(game, now) if counts_gaps else game


def stop_clock(game: LiveGame, now: int) -> LiveGame:
    if game.record.ticked_at is None or not game.record.purpose.clock_stops:
        return game
    return note(game, now, ticked_at=None)


def renumber(game: LiveGame, now: int) -> LiveGame:
    """Takes a restored game past the versions that were lost with Redis."""
    record = game.record
    if not record.restored:
        return game
    return take_line(
        game.line,
        game,
        now,
        played_at=record.played_at,
        ticked_at=record.ticked_at,
        clock_ms=record.clock_ms,
    )


def look(game: LiveGame, now: int) -> LiveGame:
    return game


def parting_at(ply: int, record: Record) -> dict[str, Any]:
    """The fields that change when the line goes another way from that ply on."""
    hinted = tuple([at for at in record.hinted if at <= ply])
    return {"hinted": hinted, "start_ply": min(ply, record.start_ply)}


def next_version(record: Record) -> int:
    return (record.revision if record.restored else record.version) + 1


def _require_playing(game: LiveGame) -> None:
    if game.record.status is not Status.PLAYING:
        rule = Rule.ALREADY_WON if game.record.finished else Rule.PAUSED
        raise Forbidden(rule)


@lru_cache(maxsize=8)
def _close_ms(day: date) -> float:
    return close_of(day).timestamp() * 1000


def _clock_set(record: Record, ms: int) -> dict[str, int]:
    return {"clock_ms": ms} if record.purpose.clock_stops else {}


def table_of(line: Line) -> dict[str, Any]:
    """The record's fields that follow from the moves."""
    position = line.position
    return {
        "ply": line.ply,
        "plies": line.plies,
        "score": position.score,
        "stock": len(position.stock),
        "runs": len(position.completed),
        "hidden": sum([len(column.hidden) for column in position.columns]),
    }


def take_line(line: Line, game: LiveGame, now: int, **fields: Any) -> LiveGame:
    """A change to the table, which takes a new version."""
    record, position = game.record, line.position
    table = table_of(line) | {"version": next_version(record), "restored": False, "played_at": now}
    if line.ply < record.ply:
        taken_back = unseen(position) - unseen(game.line.position)
        table["taken_back"] = tuple(sorted(taken_back.union(record.taken_back)))
        if record.purpose.contest:
            table["furthest"] = furthest.noted(game)
    elif record.furthest and position.won:
        table["furthest"] = ""
    if record.day and record.purpose.contest and record.played_at < _close_ms(record.day) <= now:
        table["reach_at_close"] = tuple(furthest.reach_of(record))
    table["ended_at"] = None if fields.get("status", record.status) in UNFINISHED else now
    return note(LiveGame(game.record, line), now, **(table | fields))


def note(game: LiveGame, now: int, **fields: Any) -> LiveGame:
    """Any write. It brings the clock up to date, unless `fields` set it."""
    fields = {"clock_ms": clock.reading(game.record, now), "ticked_at": now} | fields
    record = replace(game.record, revision=game.record.revision + 1, **fields)
    if not clock.should_run(record):
        record = replace(record, ticked_at=None)
    return LiveGame(record, game.line)
