"""Compiled code keeps its state in records, as a record is passed as a single pointer."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

# A record, and an array that holds just that one. Only compiled code reads fields as attributes.
Record: TypeAlias = Any
Boxed: TypeAlias = NDArray[Any]

# Numba's arithmetic on an unsigned field would wrap around, or turn into a float.
signed = cast(Callable[[Any], int], np.int64)
# Its plain floats are doubles, which a lane has no room for.
single = cast(Callable[[Any], float], np.float32)

_CACHE_LINE = 64


def blank(dtype: np.dtype[Any]) -> Boxed:
    """A record of zeros that starts on a cache line, so that no load of lanes straddles two."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)
