"""Which game a player gets: opening, beginning and branching, and games begun in a browser."""
