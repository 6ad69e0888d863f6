"""Puzzles: the set that ships, players' tries and ratings, and the day's puzzle."""
