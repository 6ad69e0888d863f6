"""A line of play: a deal, a list of moves and a cursor."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.engine.deal import Deal
from game.engine.errors import Illegal
from game.engine.moves import PACKED_WIDTH, Move, pack, unpack
from game.engine.position import Position, opening
from game.engine.rules import play, play_route

# Every eighth position is kept. Any ply is then at most seven moves from a known one,
# at a fraction of the memory that keeping them all would take.
_STRIDE = 8


@dataclass(frozen=True, slots=True, repr=False)
class Line:
    deal: Deal
    packed: str
    ply: int
    position: Position
    _kept: tuple[Position, ...]

    @classmethod
    def of(cls, deal: Deal, moves: Iterable[Move] = ()) -> "Line":
        """The line with the cursor after the last of `moves`. Raises `Illegal`."""
        position = opening(deal)
        packed, kept = [], [position]
        for move in moves:
            position = play(position, move)
            packed.append(pack(move))
            if len(packed) % _STRIDE == 0:
                kept.append(position)
        return cls(deal, "".join(packed), len(packed), position, tuple(kept))

    def __repr__(self) -> str:
        return f"<Line at ply {self.ply} of {self.plies}, score {self.position.score}>"

    @property
    def plies(self) -> int:
        return len(self.packed) // PACKED_WIDTH

    def moves(self, start: int = 0, stop: int | None = None) -> tuple[Move, ...]:
        """The moves between two plies; by default all, those past the cursor too."""
        end = None if stop is None else stop * PACKED_WIDTH
        return tuple(unpack(self.packed[start * PACKED_WIDTH : end]))

    def position_at(self, ply: int) -> Position:
        if not 0 <= ply <= self.plies:
            raise Illegal(f"there is no ply {ply}")
        return play_route(self._kept[ply // _STRIDE], self.moves(ply - ply % _STRIDE, ply))

    def play(self, move: Move) -> "Line":
        """Plays at the cursor. What could have been redone is dropped."""
        position = play(self.position, move)
        kept = self._kept[: self.ply // _STRIDE + 1]
        if (self.ply + 1) % _STRIDE == 0:
            kept += (position,)
        packed = self.packed[: self.ply * PACKED_WIDTH] + pack(move)
        return Line(self.deal, packed, self.ply + 1, position, kept)

    def goto(self, ply: int) -> "Line":
        """Moves the cursor: undo, redo and restart are all this."""
        if self.position.won:
            raise Illegal("a win is final")
        return Line(self.deal, self.packed, ply, self.position_at(ply), self._kept)
