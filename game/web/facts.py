"""The figures that the articles quote, in every language.

They are the benchmarks' results, and a test holds them to docs/measurements.md.
"""

from typing import NamedTuple

from game.engine.position import OPENING_SCORE

DEALS = 1000
_FOR_ALL_RUNS = 800


class Grade(NamedTuple):
    difficulty: str
    # With one suit the percentage of games won, and otherwise the number of cards turned.
    beginner: float
    # The percentage of games won by following the planner.
    light_hint: float


class Variant(NamedTuple):
    """The wins are of `DEALS` shuffles."""

    suits: int
    solver_wins: int
    expert_wins: int
    # The expert's, at its quick effort.
    hasty_wins: int
    # The solver's median after a second of shortening, and the expert's mean.
    solver_moves: int
    expert_moves: int
    grades: tuple[Grade, ...]

    @property
    def expert_losses(self) -> int:
        return DEALS - self.expert_wins

    @property
    def page(self) -> str:
        return f"suits-{self.suits}"

    @property
    def expert_percent(self) -> float:
        return 100 * self.expert_wins / DEALS

    @property
    def solver_score(self) -> int:
        return OPENING_SCORE + _FOR_ALL_RUNS - self.solver_moves

    @property
    def expert_score(self) -> int:
        return OPENING_SCORE + _FOR_ALL_RUNS - self.expert_moves


def _grades(beginner: tuple[float, ...], light_hint: tuple[float, ...]) -> tuple[Grade, ...]:
    return tuple(map(Grade, ("easy", "medium", "hard"), beginner, light_hint))


VARIANTS = {
    1: Variant(1, 1000, 972, 966, 86, 117, _grades((74, 37, 24), (100, 97, 79))),
    2: Variant(2, 1000, 851, 781, 100, 177, _grades((27.2, 20.6, 14.6), (75, 53, 27))),
    4: Variant(4, 999, 538, 388, 126, 262, _grades((20.9, 16.8, 10.8), (9, 2, 0))),
}
