"""Pushes to those who are looking."""
