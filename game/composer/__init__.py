"""Composes the puzzles that ship: plays seeded games, and proves what their positions hold."""
