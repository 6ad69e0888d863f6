"""Teaches the expert's networks from its own games: `python -m game.solver.expert.training`."""
