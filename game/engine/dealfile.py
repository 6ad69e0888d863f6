"""Deal files, as people type and save them: `[name:] cards [| moves]` on each line.

A line may also be a spreadsheet's row, or a JSON object with `name`, `deal` and `moves`.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from game.engine import dealtext
from game.engine.deal import DEAL_SIZE, Deal, parse_deal
from game.engine.errors import Illegal, Malformed
from game.engine.line import Line
from game.engine.moves import Move, parse_move

MAX_FILE_BYTES = 16 * 2**20
MAX_LINE_LENGTH = 40_000
MAX_NAME_LENGTH = 100
# Lines without cards above the first deal: a title, and the columns' names.
MAX_HEADINGS = 10

_LINE_BREAK = re.compile(r"\r\n|\r|\n")
# A spreadsheet saves an empty row as its separators, and may put a comment in quotes.
_PADDING = re.compile(r'[\s,;"]*')
# A cell in quotes may have line breaks. This one is too short to hide a deal after a stray quote.
_SHORT_CELL = re.compile(r'(?<![^\r\n\t;,])"[^"]{0,200}"(?![^\r\n\t;,])')
_JSON_OBJECT = re.compile(r'{\s*"')
_JSON_DOCUMENT = re.compile(r'\s*(\[\s*{|{[ \t]*[\r\n])\s*"')
_SKIPPED = {
    "comment": "a deal was skipped, because # begins a comment",
    "heading": "skipped as a heading, because it has no cards",
    "cells": "the cells that are neither name, cards nor moves were skipped, from here on",
}


class Entry(NamedTuple):
    """A line's deal with its moves played. Without a name of its own, it has the line's number."""

    name: str
    line: Line


class Skipped(NamedTuple):
    """Something that was not read, though its writer may have meant it to be."""

    line: int
    what: str

    def __str__(self) -> str:
        return f"line {self.line}: {_SKIPPED[self.what]}"


def read_deals(
    file: BinaryIO,
    warn: Callable[[Skipped], None] = lambda skipped: None,
    progress: Callable[[int, int], None] = lambda line, lines: None,
) -> list[Entry]:
    """Every deal in the file, or `Malformed` with the first bad line and its cause."""
    entries: list[Entry] = []
    headings: set[str] = set()
    told_of_cells = False
    lines = _lines(file, warn, progress)
    for number, text in lines:
        if text in headings or (not entries and len(headings) < MAX_HEADINGS and _is_heading(text)):
            if dealtext.has_shuffled_columns(text):
                message = f"line {number}: the cards' columns must be in order, from left to right"
                raise Malformed(message, "columns", line=number)
            headings.add(text)
            warn(Skipped(number, "heading"))
            continue
        try:
            parts, deal = _read_deal(text)
            entries.append(Entry(parts.name or str(number), _play(deal, parts.moves)))
        except Malformed as error:
            cause = _split_deal(text, lines) or error
            raise Malformed(
                f"line {number}: {cause}", cause.fault, line=number, **cause.facts
            ) from error
        if parts.unread and not told_of_cells:
            told_of_cells = True
            warn(Skipped(number, "cells"))
    if not entries:
        raise Malformed("the file has no deals", "empty")
    return entries


def _lines(
    file: BinaryIO, warn: Callable[[Skipped], None], progress: Callable[[int, int], None]
) -> Iterator[tuple[int, str]]:
    """Those that are neither blank nor comments, with their numbers."""
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Malformed(f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB", "size")
    # Files joined end to end carry a byte order mark in the middle too.
    whole = _decode(data).replace("\ufeff", "").rstrip()
    if "\0" in whole or data.startswith(b"%PDF"):
        raise Malformed("the file is not text: save it as CSV or plain text", "binary")
    if _JSON_DOCUMENT.match(whole):
        raise Malformed("JSON is read as one object on each line, with no list around", "json")
    lines = _LINE_BREAK.split(_SHORT_CELL.sub(lambda cell: _LINE_BREAK.sub(" ", cell[0]), whole))
    for number, text in enumerate(lines, start=1):
        content = _PADDING.sub("", text, count=1)
        if content.startswith("#"):
            if dealtext.count_cards(content[:MAX_LINE_LENGTH]) >= DEAL_SIZE:
                warn(Skipped(number, "comment"))
        elif content:
            progress(number, len(lines))
            yield number, text.strip()


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _is_heading(text: str) -> bool:
    legible = len(text) <= MAX_LINE_LENGTH and "".join(text.split()).isprintable()
    return legible and not _JSON_OBJECT.match(text) and not dealtext.mentions_cards(text)


def _split_deal(first: str, rest: Iterator[tuple[int, str]]) -> Malformed | None:
    """Whether this line's cards and those of the next ones add up to one deal."""
    count = dealtext.count_dealt(first[:MAX_LINE_LENGTH])
    # A line that lacks only a card or two has a slip in it.
    if not 0 < count < DEAL_SIZE - 2:
        return None
    for _, text in islice(rest, DEAL_SIZE):
        count += dealtext.count_dealt(text[:MAX_LINE_LENGTH])
        if count == DEAL_SIZE:
            return Malformed("the deal goes on over several lines: write it on one", "split")
    return None


def _read_deal(text: str) -> tuple[dealtext.Parts, Deal]:
    if len(text) > MAX_LINE_LENGTH:
        raise Malformed(f"longer than {MAX_LINE_LENGTH} characters", "long_line")
    if _JSON_OBJECT.match(text):
        return _check(_as_json(text))
    try:
        return _check(dealtext.as_typed(text, MAX_NAME_LENGTH))
    except Malformed as error:
        as_typed, as_rows = error, []
    for row in dealtext.as_rows(text, MAX_NAME_LENGTH):
        try:
            return _check(row)
        except Malformed as error:
            as_rows.append(error)
    raise as_rows[0] if as_rows else as_typed


def _as_json(text: str) -> dealtext.Parts:
    try:
        fields = {key.lower(): value for key, value in json.loads(text).items()}
    except (ValueError, RecursionError) as error:
        raise Malformed(f"not a JSON object on one line: {error}", "json") from None
    name, deal, moves = fields.get("name"), fields.get("deal"), fields.get("moves") or ""
    if isinstance(moves, list):
        moves = " ".join(map(str, moves))
    if not (isinstance(deal, str) and isinstance(moves, str)):
        raise Malformed('a JSON line needs "deal", and any "moves", as text', "json")
    return dealtext.Parts("" if name is None else str(name), deal, moves)


def _check(parts: dealtext.Parts) -> tuple[dealtext.Parts, Deal]:
    name = " ".join(parts.name.split())
    # The joiner is part of many emoji.
    if not name.replace("\u200d", "").isprintable():
        raise Malformed("the name has control characters", "control")
    if len(name) > MAX_NAME_LENGTH:
        raise _bad_name()
    try:
        return parts._replace(name=name), parse_deal(dealtext.tidy_cards(parts.cards))
    except Malformed as error:
        raise _cause_in_layout(parts.cards) or error from None


def _cause_in_layout(cards: str) -> Malformed | None:
    """Whether what stands in the cards' place is wrong because a mark is missing or misplaced."""
    move = dealtext.first_move(cards)
    if move is not None and dealtext.count_cards(cards[:move]) >= DEAL_SIZE:
        return Malformed("moves need a bar before them: cards | moves", "bar")
    if ":" in cards[:move]:
        return _bad_name()
    if _ends_in_a_deal(dealtext.tidy_cards(cards)):
        return Malformed("a name needs a colon after it: name: cards", "colon")
    return None


def _ends_in_a_deal(text: str) -> bool:
    """After something that is no card."""
    before, last = text[: -2 * DEAL_SIZE], text[-2 * DEAL_SIZE :]
    named = 2 * dealtext.count_cards(before) < len(before)
    return named and dealtext.count_cards(last) == DEAL_SIZE


def _bad_name() -> Malformed:
    message = f"a name has at most {MAX_NAME_LENGTH} characters, and no colon"
    return Malformed(message, "name", most=MAX_NAME_LENGTH)


def _play(deal: Deal, moves: str) -> Line:
    words, number = dealtext.words(moves.lower()), 0

    def counted() -> Iterator[Move]:
        nonlocal number
        for word in words:
            number += 1
            yield parse_move(word)

    try:
        return Line.of(deal, counted())
    except (Malformed, Illegal) as error:
        fault = "illegal" if isinstance(error, Illegal) else "move"
        raise Malformed(
            f"move {number}: {error}", fault, number=number, move=words[number - 1][:20]
        ) from error
