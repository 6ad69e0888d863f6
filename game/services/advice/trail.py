"""What one socket's hints have advised, so that the next keeps to it whoever gives it.

The expert and the light hint value tables differently, and each would undo the other's moves.
"""

from typing import NamedTuple

from msgspec.structs import replace

from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, TableMove, format_route, parse_route
from game.engine.sketch import Sketch, moved, sketch_of
from game.engine.view import visible
from game.solver.expert.goals import idea_of
from game.solver.expert.stretches import stretch_start
from game.solver.jobs import Idea

# No plan is longer, and a longer look back would hold up the event loop.
_MOST_TABLES = 128


class Bearings(NamedTuple):
    """Where the earlier hints have left the player."""

    # Hints may have led the way from this ply on, so they must not return to those tables.
    since: int
    # The rest of a plan that the player is following.
    under_way: Idea | None = None

    def left_behind(self, line: Line) -> set[Sketch]:
        first = max(self.since, line.ply - _MOST_TABLES, stretch_start(line, line.ply))
        table = sketch_of(visible(line.position_at(first)))
        tables = set()
        for move in line.moves(first, line.ply):
            assert isinstance(move, TableMove)
            tables.add(table)
            table = moved(table, move)
        return tables - {table}


class Trail(NamedTuple):
    """The latest hint."""

    game: str
    # The game's count of hints, this one included.
    hints: int
    played: str
    bearings: Bearings
    ideas: list[Idea]


def bearings(trail: Trail | None, game: str, hints: int, line: Line) -> Bearings:
    """A move of the player's own may be taken back, but none that a hint may have advised."""
    if hints <= 1:
        return Bearings(line.ply)
    if trail is None or trail.game != game or hints > trail.hints + 1:
        return Bearings(0)
    played, then = played_of(line), len(trail.played) // PACKED_WIDTH
    if played == trail.played:
        return trail.bearings
    if trail.played.startswith(played):
        return Bearings(trail.bearings.since)
    if played.startswith(trail.played):
        made = line.moves(then, line.ply)
        for idea in trail.ideas:
            if parse_route(idea.line)[: len(made)] == made:
                return Bearings(trail.bearings.since, _rest(idea, len(made), line))
    return Bearings(line.ply)


def played_of(line: Line) -> str:
    return line.packed[: line.ply * PACKED_WIDTH]


def _rest(idea: Idea, made: int, line: Line) -> Idea | None:
    moves = parse_route(idea.line)[made:]
    if not moves:
        return None
    if idea.step + made > idea.steps:
        return idea_of(line.position, moves)
    return replace(idea, move=str(moves[0]), line=format_route(moves), step=idea.step + made)
