"""The game that a batch was played on, for when the server's is another."""

from itertools import takewhile
from operator import eq
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.errors import Illegal
from game.engine.line import Line
from game.engine.moves import parse_move
from game.engine.states import Status
from game.services.play import actions
from game.services.play.actions import Forbidden, Rule
from game.services.play.batch import give_way
from game.services.play.livegame import LiveGame
from game.store.record import now_ms

Count = Annotated[int, Meta(ge=0, le=10**9)]
Ply = Annotated[int, Meta(ge=0, le=actions.MAX_PLIES)]


class Base(Struct, frozen=True):
    """The default is a game that has not been touched."""

    moves: str = ""
    ply: Ply = 0
    paused: bool = False
    left_ply: Ply | None = None
    undos: Count = 0
    hints: Count = 0
    restarts: Count = 0
    # Only a practice game has one.
    start_ply: Ply | None = None

    async def in_place_of(self, game: LiveGame) -> LiveGame:
        """The game as the browser says that it was. Raises `Forbidden` if it cannot have been."""
        record, now = game.record, now_ms()
        line = await self._line(Line.of(game.line.deal))
        shared = sum(takewhile(bool, map(eq, line.moves(), game.line.moves())))
        fields = actions.parting_at(shared, record)
        if not record.purpose.counted and self.start_ply is not None:
            fields["start_ply"] = min(self.start_ply, line.plies)
        start = fields["start_ply"]
        if self.left_ply is not None and (self.ply != start or self.left_ply > line.plies):
            raise Forbidden(Rule.NO_SUCH_PLY)
        status = Status.PAUSED if self.paused else Status.PLAYING
        # A restart that the server has missed set the clock back.
        goes_on = self.restarts <= record.restarts or not record.purpose.clock_stops
        return actions.take_line(
            line,
            game,
            now,
            status=Status.WON if line.position.won else status,
            started_at=record.started_at or (now if line.plies > start else None),
            clock_ms=record.clock_ms if goes_on else 0,
            left_ply=self.left_ply,
            undos=self.undos,
            hints=self.hints,
            restarts=self.restarts,
            **fields,
        )

    async def _line(self, line: Line) -> Line:
        moves = self.moves.split()
        if len(moves) > actions.MAX_PLIES:
            raise Forbidden(Rule.TOO_MANY_PLIES)
        try:
            for word in moves:
                line = line.play(parse_move(word))
                await give_way(line.ply)
            return line if line.ply == self.ply else line.goto(self.ply)
        except Illegal:
            raise Forbidden(Rule.ILLEGAL_MOVE) from None
