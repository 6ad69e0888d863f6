"""Races: the lobby, the running race, and its places."""
