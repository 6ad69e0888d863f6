"""Why one line of play is better than another: what its table has that the other's lacks.

Hints, reviews and statistics all name these. Both lines begin at the same table, and neither goes
on past a card that it shows, so a principle rests only on what the player could see.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

from game.engine.cards import ACE, KING
from game.engine.moves import Move, TableMove
from game.engine.sketch import CACHED_COLUMNS, UNKNOWN, Sketch, moved, rank


class Principle(StrEnum):
    """Stored in reviews, so a value must stay. The weightiest comes first."""

    COMPLETE_RUN = "complete_run"
    TURN_CARD = "turn_card"
    KINGS_WAIT = "kings_wait"
    KEEP_COLUMN = "keep_column"
    EMPTY_COLUMN = "empty_column"
    USE_COLUMN = "use_column"
    TIDY_FIRST = "tidy_first"
    SAME_SUIT = "same_suit"
    HIGH_FIRST = "high_first"
    SHALLOW_PILE = "shallow_pile"
    KEEP_ORDER = "keep_order"
    DEAL_IN_TIME = "deal_in_time"
    FREE_RANK = "free_rank"
    SPARE_COLUMN = "spare_column"
    # The tables differ in none of the above.
    LOOK_AHEAD = "look_ahead"


# One of these tells almost any two tables apart, so they explain only what nothing else does.
_SLIGHT = {Principle.FREE_RANK, Principle.SPARE_COLUMN}


class Reason(NamedTuple):
    principle: Principle
    # Where it shows on the better line's table, from 0.
    column: int | None = None


class Outcome(NamedTuple):
    """The table that a line leaves, before any card that it shows is looked at."""

    start: Sketch
    table: Sketch
    deals: bool
    # The columns that were empty at the start, and held cards on their way to somewhere else.
    borrowed: tuple[int, ...]

    @classmethod
    def of(cls, start: Sketch, line: Sequence[Move]) -> "Outcome":
        moves = [move for move in line if isinstance(move, TableMove)]
        borrowed = tuple(move.source for move in moves if not start[move.source])
        return cls(start, reduce(moved, moves, start), len(moves) < len(line), borrowed)

    @property
    def turned(self) -> list[int]:
        return [at for at, column in enumerate(self.table) if column and column[-1] == UNKNOWN]

    @property
    def empty(self) -> list[int]:
        return [at for at, column in enumerate(self.table) if not column]


def reasons(better: Outcome, other: Outcome) -> list[Reason]:
    """Every principle that the better line follows and the other does not, weightiest first."""
    return [
        Reason(principle, column)
        for principle, columns in _SHOWN_IN.items()
        if (column := next(columns(better, other), None)) is not None
    ]


def main_reason(better: Outcome, other: Outcome, lasting: Sequence[Reason] = ()) -> Reason:
    """`lasting` are those that still hold once both lines have been played on at their best."""
    found = reasons(better, other)
    principles = {each.principle for each in lasting} - _SLIGHT
    kept = [reason for reason in found if reason.principle in principles]
    return next(iter(kept or found), Reason(Principle.LOOK_AHEAD))


def _completes_run(better: Outcome, other: Outcome) -> Iterator[int]:
    if _total(len, better.table) < _total(len, other.table):
        yield max(range(len(better.table)), key=lambda at: _fall(len, better, at))


def _turns_card(better: Outcome, other: Outcome) -> Iterator[int]:
    if len(better.turned) > len(other.turned):
        yield from (at for at in better.turned if at not in other.turned)


def _lets_king_wait(better: Outcome, other: Outcome) -> Iterator[int]:
    if _total(_king_on_floor, better.table) < _total(_king_on_floor, other.table):
        for at, column in enumerate(other.table):
            if _king_on_floor(column) > _king_on_floor(other.start[at]):
                yield at


def _more_empty(better: Outcome, other: Outcome) -> list[int]:
    more = len(better.empty) > len(other.empty)
    return [at for at in better.empty if more and at not in other.empty]


def _keeps_column(better: Outcome, other: Outcome) -> Iterator[int]:
    return (at for at in _more_empty(better, other) if not better.start[at])


def _empties_column(better: Outcome, other: Outcome) -> Iterator[int]:
    return (at for at in _more_empty(better, other) if better.start[at])


def _uses_column(better: Outcome, other: Outcome) -> Iterator[int]:
    """The better line tidies by way of an empty column, which the other only fills."""
    if not other.borrowed and _ahead(_joins, better, other):
        yield from (at for at in better.borrowed if len(other.empty) < other.start.count(b""))


def _tidies_first(better: Outcome, other: Outcome) -> Iterator[int]:
    if other.deals:
        for at in (*_ahead(_joins, better, other), *_behind(_breaks, better, other)):
            if _fall(_joins, better, at) < 0 or _fall(_breaks, better, at) > 0:
                yield at


def _follows_suit(better: Outcome, other: Outcome) -> Iterator[int]:
    suits = {card - rank(card) for column in better.start for card in column if card != UNKNOWN}
    if len(suits) > 1:
        yield from _ahead(_joins, better, other)


def _moves_high_first(better: Outcome, other: Outcome) -> Iterator[int]:
    """The other line has laid another suit on the very card that the better one moves away."""
    for at, column in enumerate(better.start):
        lifted = len(better.table[at]) < len(column)
        laid = other.table[at][len(column) :] if other.table[at].startswith(column) else b""
        if lifted and laid and laid[0] != column[-1] - 1:
            yield at


def _digs_shallow(better: Outcome, other: Outcome) -> Iterator[int]:
    for at in better.turned:
        if other.turned and all(len(better.table[at]) < len(other.table[o]) for o in other.turned):
            yield at


def _keeps_order(better: Outcome, other: Outcome) -> Iterator[int]:
    return iter(_behind(_breaks, better, other))


def _frees_rank(better: Outcome, other: Outcome) -> Iterator[int]:
    """A rank that the other line has covered, or else one more than it leaves free."""
    ours, theirs = _free_ranks(better.table), _free_ranks(other.table)
    columns = [at for free, at in ours.items() if free not in theirs and not better.deals]
    yield from (at for at in columns if better.table[at] == better.start[at])
    if len(ours) > len(theirs):
        yield from columns


def _free_ranks(table: Sketch) -> dict[int, int]:
    """The ranks that can take a card, each with a column that ends in it."""
    return {rank(pile[-1]): at for at, pile in enumerate(table) if pile and rank(pile[-1]) > ACE}


def _spares_column(better: Outcome, other: Outcome) -> Iterator[int]:
    """The column that is nearest to being cleared, among those that only the other line loads."""
    loaded = [
        at
        for at, column in enumerate(better.start)
        if column and _groups(other.table[at]) > _groups(column) >= _groups(better.table[at])
    ]
    yield from sorted(loaded, key=lambda at: _groups(better.start[at]))


def _deals_in_time(better: Outcome, other: Outcome) -> Iterator[int]:
    if better.deals and better.table == better.start:
        yield from (at for at, column in enumerate(other.table) if column != other.start[at])


_SHOWN_IN: dict[Principle, Callable[[Outcome, Outcome], Iterator[int]]] = {
    Principle.COMPLETE_RUN: _completes_run,
    Principle.TURN_CARD: _turns_card,
    Principle.KINGS_WAIT: _lets_king_wait,
    Principle.KEEP_COLUMN: _keeps_column,
    Principle.EMPTY_COLUMN: _empties_column,
    Principle.USE_COLUMN: _uses_column,
    Principle.TIDY_FIRST: _tidies_first,
    Principle.SAME_SUIT: _follows_suit,
    Principle.HIGH_FIRST: _moves_high_first,
    Principle.SHALLOW_PILE: _digs_shallow,
    Principle.KEEP_ORDER: _keeps_order,
    Principle.DEAL_IN_TIME: _deals_in_time,
    Principle.FREE_RANK: _frees_rank,
    Principle.SPARE_COLUMN: _spares_column,
}

Measure = Callable[[bytes], int]


def _total(measure: Measure, table: Sketch) -> int:
    return sum(map(measure, table))


def _fall(measure: Measure, outcome: Outcome, at: int) -> int:
    return measure(outcome.start[at]) - measure(outcome.table[at])


def _ahead(measure: Measure, better: Outcome, other: Outcome) -> list[int]:
    """If the better table has more in all: the columns where it has, those that gained first."""
    leads = [measure(a) - measure(b) for a, b in zip(better.table, other.table, strict=True)]
    columns = [at for at, lead in enumerate(leads) if lead > 0 < sum(leads)]
    return sorted(columns, key=lambda at: _fall(measure, better, at))


def _behind(measure: Measure, better: Outcome, other: Outcome) -> list[int]:
    return _ahead(lambda column: -measure(column), better, other)


def _face_up_pairs(column: bytes) -> Iterator[tuple[int, int]]:
    return pairwise(column.lstrip(bytes([UNKNOWN])))


@lru_cache(CACHED_COLUMNS)
def _joins(column: bytes) -> int:
    return sum(under == over + 1 for under, over in _face_up_pairs(column))


@lru_cache(CACHED_COLUMNS)
def _breaks(column: bytes) -> int:
    return sum(rank(under) != rank(over) + 1 for under, over in _face_up_pairs(column))


def _groups(column: bytes) -> int:
    """A face-down card counts as one."""
    return len(column) - _joins(column)


def _king_on_floor(column: bytes) -> int:
    return bool(column) and rank(column[0]) == KING
