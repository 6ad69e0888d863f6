"""A player's review of their own game: where it could be won, and what the expert would do."""
