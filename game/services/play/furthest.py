"""The furthest table that a contest's player has turned back from. Only going back notes it.

`Record.furthest` holds it as `RUNS.HIDDEN.STOCK.SCORE.MOVES`, with the moves packed.
"""

from typing import NamedTuple, Protocol

from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, unpack
from game.services.play.livegame import LiveGame

# So many characters always hold the first three figures.
HEAD_LENGTH = len("8.44.50.")


class Reach(NamedTuple):
    runs: int
    hidden: int
    stock: int
    score: int

    @property
    def distance(self) -> tuple[int, ...]:
        return (self.runs, -self.hidden, -self.stock, self.score)


class Played(Protocol):
    """A record or a row."""

    @property
    def runs(self) -> int: ...
    @property
    def hidden(self) -> int: ...
    @property
    def stock(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def furthest(self) -> str: ...


def reach_of(game: Played) -> Reach:
    """The present table's, unless an earlier one was further."""
    present = _present(game)
    if not game.furthest:
        return present
    noted = Reach(*map(int, game.furthest.split(".")[:-1]))
    return max(present, noted, key=lambda reach: reach.distance)


def stock_in(head: str) -> int:
    """The stock at the noted table, from the first `HEAD_LENGTH` characters of the note."""
    return int(head.split(".")[2])


def noted(game: LiveGame) -> str:
    """What `Record.furthest` becomes as the game leaves its present table."""
    reach = reach_of(game.record)
    if reach != _present(game.record):
        return game.record.furthest
    return ".".join([*map(str, reach), game.line.packed[: game.line.ply * PACKED_WIDTH]])


def line_of(game: LiveGame) -> Line:
    """The line that ends on the furthest table."""
    moves = moves_left_behind(game.record)
    return game.line if moves is None else Line.of(game.line.deal, unpack(moves))


def moves_left_behind(game: Played) -> str | None:
    """The packed moves to the furthest table, unless that is the present one."""
    return None if reach_of(game) == _present(game) else game.furthest.rpartition(".")[2]


def _present(game: Played) -> Reach:
    return Reach(game.runs, game.hidden, game.stock, game.score)
