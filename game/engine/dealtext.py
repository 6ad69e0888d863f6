"""The name, cards and moves in one line of a deal file: as typed, or as a spreadsheet's row."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from game.engine.cards import RANKS, SUITS
from game.engine.deal import DEAL_SIZE

# The variation selectors follow a suit symbol that came from an emoji keyboard.
_SYMBOLS = str.maketrans("♠♤♥♡♣♧♦♢", "SSHHCCDD", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]+")
_QUOTED = re.compile(r'"[^"]*"')
_CARD = re.compile(f"[{RANKS}][{SUITS}]")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
# A word such as "tasks" spells two.
_SOME_CARDS = re.compile(f"(?:{_CARD.pattern}){{3}}")
_COLUMN_NAME = re.compile(r"(?<![^\s,;])[^\W\d]+\d{1,3}(?![^\s,;])")
_MOVE = re.compile(r"\d>\d|(?<![^\s,;])d(?![^\s,;])", re.IGNORECASE)


class Parts(NamedTuple):
    name: str
    cards: str
    moves: str
    # A row's other cells.
    unread: tuple[str, ...] = ()


def tidy_cards(text: str) -> str:
    return _SEPARATORS.sub("", text.upper().translate(_SYMBOLS).replace("10", "T"))


def words(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", text).split()


def count_cards(text: str) -> int:
    return len(_CARD.findall(tidy_cards(text)))


def count_dealt(text: str) -> int:
    """The cards of a line, without those that its name happens to spell."""
    return count_cards(as_typed(text, len(text)).cards)


def mentions_cards(text: str) -> bool:
    # Numbered columns run together into cards: C1;C2;C3 would have 2C and 3C.
    unnumbered = _COLUMN_NAME.sub("-", text.replace('"', ""))
    return bool(_SOME_CARDS.search(tidy_cards(unnumbered)))


def has_shuffled_columns(heading: str) -> bool:
    """Read from left to right, the cards under it would make another deal."""
    numbers = [int(number) for number in re.findall(r"\d{1,3}", heading)]
    return len(numbers) == DEAL_SIZE and numbers != sorted(numbers)


def first_move(text: str) -> int | None:
    """Where in the text something begins that can only be a move."""
    match = _MOVE.search(text)
    return match.start() if match else None


def as_typed(text: str, longest_name: int) -> Parts:
    name, colon, rest = text.partition(":")
    # A later colon belongs to a move or a comment.
    if not colon or "|" in name or len(name) > longest_name:
        name, rest = "", text
    cards, _, moves = rest.partition("#")[0].partition("|")
    return Parts(name, cards, moves)


def as_rows(text: str, longest_name: int) -> Iterator[Parts]:
    """The ways to read it as a row, the likeliest first: a comma is often part of a cell."""
    unquoted = _QUOTED.sub("", text)
    for delimiter in [mark for mark in "\t;," if mark in unquoted] or ",":
        row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        if parts := _row([cell.strip() for cell in row if cell.strip()], longest_name):
            yield parts


def _row(cells: list[str], longest_name: int) -> Parts | None:
    """The cards are in one cell or in many. None if no cell has any."""
    cards = [tidy_cards(as_typed(cell, longest_name).cards) for cell in cells]
    # Where one cell has the deal, a name such as "2D" before it is no card.
    whole = [at for at, text in enumerate(cards) if len(_CARD.findall(text)) > DEAL_SIZE // 2]
    pure = [at for at, text in enumerate(cards) if _CARDS.fullmatch(text)]
    if not whole + pure:
        return None
    first, end = (whole or pure)[0], max(whole + pure) + 1
    own = as_typed(" ".join(cells[first:end]), longest_name)
    names = [cell for cell in cells[:first] if not _has_moves(cell)]
    moves, others = [*filter(_has_moves, cells[:first]), own.moves], []
    for cell in takewhile(lambda cell: not cell.startswith("#"), cells[end:]):
        if "|" in cells[end - 1] or cell[0] == "|" or first_move(cell) == 0 or _has_moves(cell):
            moves.append(cell.removeprefix("|").partition("#")[0])
        else:
            others.append(cell)
    if others and not (names or own.name):
        names.append(others.pop(0))
    return Parts(" ".join([*names, own.name]), own.cards, " ".join(moves), tuple(others))


def _has_moves(cell: str) -> bool:
    return bool(re.search(r"\d>\d:", cell))
