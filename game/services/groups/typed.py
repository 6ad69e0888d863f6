"""What a player has typed, as it is stored."""

import unicodedata

from game.runtime.refusal import Refusal
from game.services.groups import messages

# Embeddings, overrides and isolates, which could turn the text around a name backwards.
_DIRECTIONS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
# Unicode calls these letters and symbols, but they draw nothing.
_BLANKS = set("\u115f\u1160\u2800\u3164\uffa0")


def tidy(text: str, most: int) -> str:
    """One line, or nothing if none of it would show. The joiners inside emoji stay."""
    kept = "".join(char for char in text if char.isspace() or not _is_control(char))
    line = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(line) > most:
        # Cutting it could split an emoji.
        raise Refusal("limit", messages.TOO_LONG.format(most=most))
    return line if any(map(_shows, line)) else ""


def look(name: str) -> str:
    """The same for names that differ only in letter case, spaces or invisible characters."""
    return "".join(
        char
        for char in unicodedata.normalize("NFKC", name).casefold()
        if unicodedata.category(char) not in ("Cf", "Zs") and char not in _BLANKS
    )


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTIONS


def _shows(char: str) -> bool:
    # An emoji newer than Python's tables is unassigned in them, and so counts.
    category = unicodedata.category(char)
    return category[0] not in "MZ" and category != "Cf" and char not in _BLANKS
