"""The networks on disk: a file for each number of suits, of a header and half-precision floats."""

import struct
from pathlib import Path

import numpy as np

from game.solver.expert.network import NETWORK
from game.solver.expert.records import Boxed, blank

FOLDER = Path(__file__).with_name("networks")
# Raise it whenever a weight's meaning changes, so that an old file is refused and not misread.
VERSION = 2
_COUNT = NETWORK.itemsize // np.dtype(np.float32).itemsize
_HEADER = struct.pack("<8sII", b"SPIDERNN", VERSION, _COUNT)
_STORED = np.dtype("<f2")


def read_network(suits: int, folder: Path = FOLDER) -> Boxed:
    path = _path(suits, folder)
    data = path.read_bytes()
    if not data.startswith(_HEADER) or len(data) != len(_HEADER) + _COUNT * _STORED.itemsize:
        raise ValueError(f"{path} does not hold a network of version {VERSION}")
    network = blank(NETWORK)
    network.view(np.float32)[:] = np.frombuffer(data, _STORED, offset=len(_HEADER))
    if not np.isfinite(network.view(np.float32)).all():
        raise ValueError(f"{path} is damaged: some of its weights are not numbers")
    return network


def write_network(network: Boxed, suits: int, folder: Path = FOLDER) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _path(suits, folder).write_bytes(_HEADER + network.view(np.float32).astype(_STORED).tobytes())


def _path(suits: int, folder: Path) -> Path:
    return folder / f"{suits}-suit.bin"
