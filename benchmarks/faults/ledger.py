"""What bots were told, kept by their own count and not copied from the server."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

UNDO = "undo"


class Step(NamedTuple):
    """An answered move, or `UNDO`."""

    move: str
    answered_at: float
    # A batch takes one version, which its first step counts.
    versions: int = 1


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
        return self.first_version + sum(step.versions for step in self.steps)

    @property
    def undos(self) -> int:
        return sum(step.move == UNDO for step in self.steps)

    @property
    def line(self) -> list[str]:
        return line_after(step.move for step in self.steps)

    def rewind(self, version: int, ply: int, undos: int) -> list[Step]:
        """Goes back to a checkpoint, and returns the steps that it did not have."""
        # An undo is a step that cancels another.
        kept = ply + 2 * undos
        self.steps, lost = self.steps[:kept], self.steps[kept:]
        self.first_version += version - self.version
        return lost


class Win(NamedTuple):
    """The server timed the winning move somewhere between these two moments."""

    sent_at: float
    answered_at: float


@dataclass
class RaceLedger:
    code: str
    racers: int
    # By game.
    wins: dict[str, Win] = field(default_factory=dict)


@dataclass
class GroupLedger:
    code: str
    name: str
    # Nicknames by player, in the order of joining.
    members: dict[str, str]
    reports: int = 0


def line_after(commands: Iterable[str]) -> list[str]:
    line: list[str] = []
    for command in commands:
        if command == UNDO:
            line.pop()
        else:
            line.append(command)
    return line
