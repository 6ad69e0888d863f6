"""Commands that a browser has already played, and what they make of a game. It stores nothing."""

import asyncio
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine.errors import Illegal
from game.engine.line import Line
from game.engine.moves import parse_move
from game.engine.states import Kind, Status
from game.services.play import actions
from game.services.play.actions import Action, Forbidden, Rule
from game.services.play.livegame import LiveGame

MAX_COMMANDS = 6000
# About a millisecond's work, after which other players get their turn.
_STEPS_A_TURN = 20

Count = Annotated[int, Meta(ge=0, le=10**9)]
Ply = Annotated[int, Meta(ge=0, le=actions.MAX_PLIES)]
Milliseconds = Annotated[int, Meta(ge=0, le=2**53)]

_WORDS: dict[str, Action] = {
    "undo": actions.undo,
    "redo": actions.redo,
    "restart": actions.restart,
    "pause": actions.pause,
    "resume": actions.resume,
    "hint": actions.count_hint,
    "give_up": actions.give_up,
}


class Base(Struct, frozen=True):
    """The game that a batch was played on. The default is one that has not been touched."""

    moves: str = ""
    ply: Ply = 0
    paused: bool = False
    left_ply: Ply | None = None
    undos: Count = 0
    hints: Count = 0
    restarts: Count = 0


class Folded(NamedTuple):
    game: LiveGame
    # On its way the batch had all the moves that the stored game has, so it overwrites none.
    passed: bool


def parse_command(word: str) -> Action:
    """Raises `Malformed`."""
    name, _, ply = word.partition(":")
    if name == "goto" and ply.isascii() and ply.isdecimal() and len(ply) < 5:
        return partial(actions.goto, int(ply))
    return _WORDS.get(word) or partial(actions.move, parse_move(word))


async def rebased(game: LiveGame, base: Base, now: int) -> LiveGame:
    """The game as the browser says that it was. Raises `Forbidden` if it cannot have been."""
    moves = base.moves.split()
    if len(moves) > actions.MAX_PLIES:
        raise Forbidden(Rule.TOO_MANY_PLIES)
    if base.left_ply is not None and (base.ply or base.left_ply > len(moves)):
        raise Forbidden(Rule.NO_SUCH_PLY)
    line = Line.of(game.line.deal)
    try:
        for word in moves:
            line = line.play(parse_move(word))
            await _give_way(line.ply)
        line = line.goto(base.ply)
    except Illegal:
        raise Forbidden(Rule.ILLEGAL_MOVE) from None
    return actions.take_line(
        line,
        game,
        now,
        status=Status.PAUSED if base.paused else Status.PLAYING,
        started_at=game.record.started_at or (now if moves else None),
        left_ply=base.left_ply,
        undos=base.undos,
        hints=base.hints,
        restarts=base.restarts,
    )


async def fold(
    game: LiveGame, words: list[str], now: int, *, sealed: bool, stored: str = ""
) -> Folded:
    """Plays the commands through the ordinary actions. Raises `Forbidden` or `Malformed`.

    In a sealed game nothing may follow a move that shows a card. Otherwise a refusal, which
    leaves no trace, would tell a guesser what the card is not.
    """
    passed = game.line.packed.startswith(stored)
    for step, word in enumerate(words, 1):
        before = game.record
        if before.finished:
            raise Forbidden(Rule.ALREADY_WON)
        if word == "give_up" and before.kind is not Kind.CASUAL:
            raise Forbidden(Rule.NOT_CASUAL)
        game = parse_command(word)(game, now)
        shows = game.record.stock + game.record.hidden < before.stock + before.hidden
        if sealed and shows and is_move(word) and step < len(words):
            raise Forbidden(Rule.UNSEEN_CARD)
        passed = passed or game.line.packed.startswith(stored)
        await _give_way(step)
    return Folded(game, passed)


def as_one_change(old: LiveGame, new: LiveGame) -> LiveGame:
    """However many commands it took, the version rises once, and no count falls."""
    was, record = old.record, new.record
    version = was.version if record.version == was.version else actions.next_version(was)
    counts = {
        name: max(getattr(was, name), getattr(record, name))
        for name in ("undos", "hints", "restarts")
    }
    return LiveGame(replace(record, version=version, revision=was.revision + 1, **counts), new.line)


def is_move(word: str) -> bool:
    return word not in _WORDS and not word.startswith("goto")


async def _give_way(step: int) -> None:
    if step % _STEPS_A_TURN == 0:
        await asyncio.sleep(0)
