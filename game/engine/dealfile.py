"""Deal files, as people type and save them: `[name:] cards [| moves]` on each line."""

import codecs
import re
from typing import BinaryIO, NamedTuple

from game.engine.deal import parse_deal
from game.engine.errors import Illegal, Malformed
from game.engine.line import Line
from game.engine.moves import parse_move

MAX_FILE_BYTES = 16 * 2**20
MAX_LINE_LENGTH = 40_000
MAX_NAME_LENGTH = 100

# The variation selectors follow a suit symbol that came from an emoji keyboard.
_SYMBOLS = str.maketrans("♠♤♥♡♣♧♦♢", "SSHHCCDD", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]+")
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Entry(NamedTuple):
    """A line's deal with its moves played. Without a name of its own, it has the line's number."""

    name: str
    line: Line


def read_deals(file: BinaryIO) -> list[Entry]:
    """Every deal in the file, or `Malformed` with the first bad line and its cause."""
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Malformed(f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB", "size")
    entries = []
    for number, text in enumerate(_LINE_BREAK.split(_decode(data)), start=1):
        # Files joined end to end carry a byte order mark in the middle too.
        text = text.replace("\ufeff", "").strip()
        if text.startswith("#") or not _SEPARATORS.sub("", text):
            continue
        try:
            entries.append(_read_entry(text, str(number)))
        except Malformed as error:
            raise Malformed(
                f"line {number}: {error}", error.fault, line=number, **error.facts
            ) from error
    if not entries:
        raise Malformed("the file has no deals", "empty")
    return entries


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _read_entry(text: str, default_name: str) -> Entry:
    if len(text) > MAX_LINE_LENGTH:
        raise Malformed(f"longer than {MAX_LINE_LENGTH} characters", "long_line")
    name, colon, rest = text.partition(":")
    # A later colon belongs to a move or a comment.
    if not colon or "|" in name or len(name) > MAX_NAME_LENGTH:
        name, rest = "", text
    name = " ".join(name.split())
    if not name.isprintable():
        raise Malformed("the name has control characters", "control")
    cards, _, moves = rest.partition("#")[0].partition("|")
    if ":" in cards:
        message = f"a name has at most {MAX_NAME_LENGTH} characters, and no colon"
        raise Malformed(message, "name", most=MAX_NAME_LENGTH)
    cards = cards.upper().translate(_SYMBOLS).replace("10", "T")
    line = Line.of(parse_deal(_SEPARATORS.sub("", cards)))
    for word in _SEPARATORS.sub(" ", moves.lower()).split():
        try:
            line = line.play(parse_move(word))
        except (Malformed, Illegal) as error:
            number, fault = line.ply + 1, "illegal" if isinstance(error, Illegal) else "move"
            raise Malformed(
                f"move {number}: {error}", fault, number=number, move=word[:20]
            ) from error
    return Entry(name or default_name, line)
