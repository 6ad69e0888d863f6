"""A stored game with its moves played out, ready for the next one."""

import asyncio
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


async def play_out(saved: SavedGame, held: LiveGame | None = None) -> LiveGame:
    """Replays a stored game, letting other players in between. `held` may spare the work."""
    record = saved.record
    if held and held.record.id == record.id and held.line.packed == saved.packed:
        line = held.line
    else:
        line = Line.of(parse_deal(saved.cards))
        for move in unpack(saved.packed):
            line = line.play(move)
            if line.ply % _MOVES_A_TURN == 0:
                await asyncio.sleep(0)
    return LiveGame(record, line if line.ply == record.ply else line.goto(record.ply))
