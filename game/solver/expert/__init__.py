"""The expert: a player who sees only what a person sees, and never undoes."""
