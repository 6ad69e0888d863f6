"""The columns as a player sees them, in a form that a search can copy and hash quickly.

A column is a byte for each card, toward the free end. A face-down card is `UNKNOWN`, and it
stays so when a search uncovers it: nothing can be moved from it or onto it.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from game.engine.cards import ACE, KING, SUITS, Card
from game.engine.moves import Move, TableMove
from game.engine.position import RUN_LENGTH
from game.engine.view import View

Sketch = tuple[bytes, ...]
# Source, target and count, then what the source and the target hold afterwards.
Step = tuple[int, int, int, bytes, bytes]

UNKNOWN = 0
# Wider than a suit, so two bytes differ by one only for neighbours of the same suit.
_SUIT_STEP = 16
# A search meets the same few hundred columns over and over.
CACHED_COLUMNS = 4096


def byte_of(card: Card) -> int:
    return SUITS.index(card.suit) * _SUIT_STEP + card.rank


def sketch_of(view: View) -> Sketch:
    return tuple(bytes(hidden) + bytes(map(byte_of, cards)) for hidden, cards in view.columns)


def rank(card: int) -> int:
    return card % _SUIT_STEP


def shape(sketch: Sketch) -> Sketch:
    """The same for sketches that differ only in the order of their columns."""
    return tuple(sorted(sketch))


def steps(sketch: Sketch) -> Iterator[Step]:
    """Every legal table move that changes the shape; one empty column stands for them all."""
    ends = [_free_end(column) for column in sketch]
    targets: dict[int, list[int]] = {}
    for index, (free_rank, _) in enumerate(ends):
        targets.setdefault(free_rank, []).append(index)
    empty = sketch.index(b"") if b"" in sketch else None

    for source, (free_rank, size) in enumerate(ends):
        column = sketch[source]
        for count in range(size, 0, -1):
            for target in targets.get(free_rank + count, ()):
                joined = sketch[target] + column[-count:]
                if free_rank == ACE and _free_end(joined)[1] == RUN_LENGTH:
                    joined = joined[:-RUN_LENGTH]
                yield source, target, count, column[:-count], joined
            if empty is not None and count < len(column):
                yield source, empty, count, column[:-count], column[-count:]


def after(sketch: Sketch, step: Step) -> Sketch:
    source, target, _, left, joined = step
    columns = list(sketch)
    columns[source], columns[target] = left, joined
    return tuple(columns)


def moved(sketch: Sketch, move: TableMove) -> Sketch:
    """After a legal move, less the run that it may complete."""
    columns = list(sketch)
    joined = columns[move.target] + columns[move.source][-move.count :]
    run = joined[-RUN_LENGTH:]
    if rank(run[0]) == KING and run == bytes(range(run[0], run[0] - RUN_LENGTH, -1)):
        joined = joined[:-RUN_LENGTH]
    columns[move.source], columns[move.target] = columns[move.source][: -move.count], joined
    return tuple(columns)


def passes(sketch: Sketch, route: Iterable[Move], tables: Container[Sketch]) -> bool:
    """Whether a route that shows no card before its last move leads through any of the tables."""
    for move in route:
        if isinstance(move, TableMove) and (sketch := moved(sketch, move)) in tables:
            return True
    return False


def turns_a_card(step: Step) -> bool:
    _, _, _, left, joined = step
    return left[-1:] == b"\0" or joined[-1:] == b"\0"


def completes_a_run(sketch: Sketch, step: Step) -> bool:
    _, target, _, _, joined = step
    return len(joined) < len(sketch[target])


@lru_cache(CACHED_COLUMNS)
def _free_end(column: bytes) -> tuple[int, int]:
    """The rank of the free card, and how many cards can move; zeros without a known card."""
    if not column or column[-1] == UNKNOWN:
        return 0, 0
    size = 1
    while size < len(column) and column[-size - 1] == column[-size] + 1:
        size += 1
    return rank(column[-1]), size
