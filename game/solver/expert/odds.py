"""The network speaks in log-odds, and people in chances."""

from math import log, tanh


def chance_of(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def log_odds_of(chance: float) -> float:
    return log(chance / (1 - chance))
