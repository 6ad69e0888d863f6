from typing import NamedTuple

from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, format_route, pack, parse_route, unpack


class KnownWin(NamedTuple):
    """A whole winning game on a deal: the player's moves up to `ply`, then a route."""

    deal: str
    packed: str
    ply: int

    @classmethod
    def of(cls, deal: str, line: Line, ply: int, route: str) -> "KnownWin":
        played = line.packed[: ply * PACKED_WIDTH]
        return cls(deal, played + "".join(map(pack, parse_route(route))), ply)

    def shared_plies(self, line: Line) -> int:
        """How far the line, up to its cursor, follows this win."""
        pairs = zip(unpack(self.packed), line.moves(0, line.ply), strict=False)
        return next((ply for ply, (won, played) in enumerate(pairs) if won != played), line.ply)

    def route_from(self, ply: int) -> str:
        return format_route(unpack(self.packed[ply * PACKED_WIDTH :]))
