"""The moderators' pages. Importing a module registers its models."""

from game.admin import accounts, dailies, deals, games, groups, players, races, results

__all__ = ["accounts", "dailies", "deals", "games", "groups", "players", "races", "results"]
