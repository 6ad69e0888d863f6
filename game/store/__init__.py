"""Where unfinished games live: Redis with SQL beneath it, or SQL alone."""
