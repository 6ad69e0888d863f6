"""Reviews a game from what its player could know. Only `findings` and `skill` are light."""
