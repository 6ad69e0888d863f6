"""The daily deal: its schedule, its ranking and its lists."""
