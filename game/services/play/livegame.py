"""A stored game with its moves played out, ready for the next one."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import unpack
from game.store.record import Change, Record, SavedGame

# About a quarter of a millisecond's work.
_MOVES_A_TURN = 50


class LiveGame(NamedTuple):
    record: Record
    line: Line

    def change_to(self, new: "LiveGame") -> Change:
        return Change(self.record, new.record, new.line.packed, self.line.packed)


def replayed(saved: SavedGame, held: LiveGame | None = None) -> LiveGame:
    """Replays a stored game. `held` may spare the work."""
    *_, line = _stages(saved, held)
    return LiveGame(saved.record, line)


async def play_out(saved: SavedGame, held: LiveGame | None = None) -> LiveGame:
    """The same on the event loop, letting other players in between."""
    for stage, line in enumerate(_stages(saved, held)):  # noqa: B007
        if stage:
            await asyncio.sleep(0)
    return LiveGame(saved.record, line)


def _stages(saved: SavedGame, held: LiveGame | None) -> Iterator[Line]:
    record = saved.record
    if held and held.record.id == record.id and held.line.packed == saved.packed:
        line = held.line
    else:
        line = Line.of(parse_deal(saved.cards))
        for move in unpack(saved.packed):
            line = line.play(move)
            if line.ply % _MOVES_A_TURN == 0:
                yield line
    yield line if line.ply == record.ply else line.goto(record.ply)
