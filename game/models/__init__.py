"""The SQL tables."""

from game.models.deal import Deal, Difficulty, Shelf
from game.models.game import Game, Kind, Status
from game.models.player import Player

__all__ = ["Deal", "Difficulty", "Game", "Kind", "Player", "Shelf", "Status"]
