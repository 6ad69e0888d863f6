"""Hints and the coach."""
