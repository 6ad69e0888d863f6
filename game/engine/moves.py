"""Moves, their notation (`3>7:2`, `d`), and the fixed-width form in which games keep them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from game.engine.errors import Malformed


@dataclass(frozen=True, slots=True)
class TableMove:
    source: int
    target: int
    count: int

    def __repr__(self) -> str:
        return f"{self.source}>{self.target}:{self.count}"


@dataclass(frozen=True, slots=True)
class StockDeal:
    def __repr__(self) -> str:
        return "d"


Move = TableMove | StockDeal
STOCK_DEAL = StockDeal()

PACKED_WIDTH = 3
_PACKED_STOCK_DEAL = "---"
_TABLE_MOVE = re.compile(r"([0-9])>([0-9]):([1-9][0-9]{0,2})")


def parse_move(text: str) -> Move:
    if text == "d":
        return STOCK_DEAL
    match = _TABLE_MOVE.fullmatch(text)
    if match is None:
        raise Malformed(f"{text[:20]!r} is not a move")
    return TableMove(int(match[1]), int(match[2]), int(match[3]))


def parse_route(text: str) -> tuple[Move, ...]:
    return tuple(parse_move(word) for word in text.split())


def format_route(route: Iterable[Move]) -> str:
    return " ".join(map(str, route))


def pack(move: Move) -> str:
    """A legal move in three characters: source, target and count in hexadecimal."""
    if isinstance(move, StockDeal):
        return _PACKED_STOCK_DEAL
    return f"{move.source}{move.target}{move.count:x}"


def unpack(packed: str) -> Iterator[Move]:
    for at in range(0, len(packed), PACKED_WIDTH):
        yield _unpack_one(packed[at : at + PACKED_WIDTH])


@cache
def _unpack_one(packed: str) -> Move:
    if packed == _PACKED_STOCK_DEAL:
        return STOCK_DEAL
    return TableMove(int(packed[0]), int(packed[1]), int(packed[2], 16))
