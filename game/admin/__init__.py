"""The moderators' pages. Importing a module registers its models."""

from game.admin import dailies, deals, games, groups, players, races, results

__all__ = ["dailies", "deals", "games", "groups", "players", "races", "results"]
