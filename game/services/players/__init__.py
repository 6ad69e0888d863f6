"""A player: who they are, what they have played, and their own data."""
