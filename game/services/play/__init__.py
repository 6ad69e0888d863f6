"""One game: what each command does to it, and the seat that stores the result."""
