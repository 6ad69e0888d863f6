"""What every feature needs of the process: threads, connections, news, limits and solvers."""
