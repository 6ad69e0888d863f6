"""The use cases. Nothing else changes game data."""
