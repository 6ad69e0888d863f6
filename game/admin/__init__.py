"""The moderators' pages. Importing a module registers its models."""

from game.admin import (
    accounts,
    dailies,
    deals,
    games,
    groups,
    notices,
    players,
    puzzles,
    races,
    results,
    second_factor,
)

__all__ = [
    "accounts",
    "dailies",
    "deals",
    "games",
    "groups",
    "notices",
    "players",
    "puzzles",
    "races",
    "results",
    "second_factor",
]
