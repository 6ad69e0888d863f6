"""Search and grading, compiled with Numba. It imports the engine, never Django.

Only `jobs` and `verdict` are light enough for a web process to import.
"""
