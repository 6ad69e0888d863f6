"""Skill: how little of the odds a player gives away in a decision, on a scale from 0 to 100."""

from math import exp

# Fewer tell more of the deal than of the player.
LEAST_DECISIONS = 10
# By the number of suits, what the standard expert gets over many games (`benchmarks.teacher`).
EXPERT_SKILL = {1: 100, 2: 100, 4: 100}
# The log-odds lost a decision at which the skill has fallen to 37.
_SCALE = 0.1


def skill_of(lost: float, decisions: int) -> int | None:
    """For several games, add up the `lost` and the `decisions` of those that have a skill."""
    if decisions < LEAST_DECISIONS:
        return None
    return round(100 * exp(-lost / decisions / _SCALE))
