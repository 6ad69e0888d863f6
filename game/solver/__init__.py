"""Search and grading, compiled with Numba. It imports the engine, never Django.

A web process may import only the modules that need no NumPy, such as `jobs`.
"""
