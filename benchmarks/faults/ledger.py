"""What a bot was told about one game, kept by its own count and not copied from the server."""

from dataclasses import dataclass, field
from typing import NamedTuple

UNDO = "undo"


class Step(NamedTuple):
    """An answered move, or `UNDO`."""

    move: str
    answered_at: float


@dataclass
class Ledger:
    game: str
    first_version: int
    # The player's first game on a daily, whose win belongs on the day's list.
    ranked: bool
    steps: list[Step] = field(default_factory=list)
    won: bool = False

    @property
    def version(self) -> int:
        return self.first_version + len(self.steps)

    @property
    def undos(self) -> int:
        return sum(step.move == UNDO for step in self.steps)

    @property
    def line(self) -> list[str]:
        line: list[str] = []
        for step in self.steps:
            if step.move == UNDO:
                line.pop()
            else:
                line.append(step.move)
        return line

    def rewind(self, version: int, ply: int, undos: int) -> list[Step]:
        """Goes back to a checkpoint, and returns the steps that it did not have."""
        # An undo is a step that cancels another.
        kept = ply + 2 * undos
        self.steps, lost = self.steps[:kept], self.steps[kept:]
        self.first_version = version - len(self.steps)
        return lost
