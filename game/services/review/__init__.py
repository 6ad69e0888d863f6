"""A player's review of their own game: how well they played, and what would have been better."""
