"""How the solver's inner loops are compiled."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> Path:
    """Named after the sources, as Numba would miss a change to a callee in another file.

    Those of `review` are left out, since nothing there is compiled.
    """
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    sources = b"".join(path.read_bytes() for path in paths if path.parent.name != "review")
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("spiderpasianssi")
    return Path(root, hashlib.sha256(sources).hexdigest()[:16])


numba.config.CACHE_DIR = str(_cache_folder())  # type: ignore[attr-defined]


def kernel(function: F) -> F:
    """Compiles a function that allocates nothing, and so needs no reference counting."""
    options: dict[str, Any] = {"cache": True, "_nrt": False, "error_model": "numpy"}
    return cast(F, numba.njit(**options)(function))
