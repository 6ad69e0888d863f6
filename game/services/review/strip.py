"""Which position to search next.

Every position before a winnable one is winnable, and every one after a lost one is lost. A line is
therefore winnable, then unknown, then lost, and bisecting finds both borders.
"""

from dataclasses import dataclass, field

from game.engine.states import Verdict


@dataclass
class Strip:
    plies: int
    winnable_to: int | None = None
    lost_from: int | None = None
    undecided: set[int] = field(default_factory=set)

    @property
    def gap(self) -> range:
        """The plies of which nothing is known."""
        start = 0 if self.winnable_to is None else self.winnable_to + 1
        return range(start, self.plies + 1 if self.lost_from is None else self.lost_from)

    def next_ply(self) -> int | None:
        gap = self.gap
        tried = sorted(ply for ply in self.undecided if ply in gap)
        if self.plies in gap and self.plies not in tried:
            return self.plies
        sides = [range(gap.start, tried[0]), range(tried[-1] + 1, gap.stop)] if tried else [gap]
        return next((side[len(side) // 2] for side in sides if side), None)

    def learn(self, ply: int, verdict: Verdict) -> None:
        if ply not in self.gap:
            return
        if verdict is Verdict.WINNABLE:
            self.winnable_to = ply
        elif verdict is Verdict.LOST:
            self.lost_from = ply
        else:
            self.undecided.add(ply)
