"""Teaches the expert's networks from its own games, for the command `train_expert`."""
