"""A checksum in the header of a SQLite backup. SQLite's own check misses a changed value.

It takes the two fields that SQLite leaves to applications. One sums the pages. The other sums the
start of the header, which SQLite changes as it writes, so a file that was used since has none.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

_USER_VERSION, _APPLICATION_ID, _HEADER_BYTES = 60, 68, 100


def put_on(path: Path) -> None:
    with path.open("r+b") as file:
        of_header, of_pages = _sums(file)
        for place, value in ((_APPLICATION_ID, of_header), (_USER_VERSION, of_pages)):
            file.seek(place)
            file.write(value)


def is_broken(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
        of_header, of_pages = _sums(file)
    has_one = header.startswith(of_header, _APPLICATION_ID)
    return has_one and not header.startswith(of_pages, _USER_VERSION)


def _sums(file: BinaryIO) -> tuple[bytes, bytes]:
    file.seek(0)
    of_header, of_pages = zlib.crc32(file.read(_HEADER_BYTES)[:_USER_VERSION]), 0
    while piece := file.read(2**20):
        of_pages = zlib.crc32(piece, of_pages)
    return of_header.to_bytes(4), of_pages.to_bytes(4)
