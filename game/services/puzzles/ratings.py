"""A first try is a game between a player and a puzzle. 400 points are odds of ten to one."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull


class Rating(NamedTuple):
    rating: float
    deviation: float


NEW_PLAYER = Rating(900, 300)
# How far a puzzle's first guess may be off.
NEW_PUZZLE_DEVIATION = 200
# A player is offered puzzles so far below their rating, and so solves two of three.
LEAD = 120

# `tau` lets a rating follow a player who learns. The library's own `gamma` is meant for teams, and
# would keep a deviation wide for hundreds of games.
_MODEL = BradleyTerryFull(beta=123, tau=6, gamma=lambda *_: 1.0)


def after_try(player: Rating, puzzle: Rating, *, won: bool) -> tuple[Rating, Rating]:
    teams = [[_MODEL.rating(*player)], [_MODEL.rating(*puzzle)]]
    (own,), (other,) = _MODEL.rate(teams, ranks=[0, 1] if won else [1, 0])
    return Rating(own.mu, own.sigma), Rating(other.mu, other.sigma)
