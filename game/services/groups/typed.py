"""What a player has typed, as it is stored."""

import re
import unicodedata

from game.runtime.refusal import Refusal
from game.services.groups import messages

# Embeddings, overrides and isolates, which could turn the text around a name backwards.
_DIRECTIONS = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}
# Unicode's default ignorable code points, and the letters and symbols that draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2060-\u206f\u2800\u3164\ufe00-\ufe0f"
    "\uffa0\ufff0-\ufffc\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
# The Cyrillic and Greek letters whose capitals pass for Latin ones.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχ",
    "abekmhopctyxijsabezhikmnoptyx",
)


def tidy(text: str, most: int) -> str:
    """One line, or nothing if none of it would show. The joiners inside emoji stay."""
    kept = "".join(char for char in text if char.isspace() or not _is_control(char))
    line = unicodedata.normalize("NFC", " ".join(kept.split()))
    if len(line) > most:
        # Cutting it could split an emoji.
        raise Refusal("limit", messages.TOO_LONG.format(most=most))
    return line if any(map(_shows, line)) else ""


def look(name: str) -> str:
    """The same for names that differ only in case, spaces, script or invisible characters."""
    drawn = "".join(char for char in unicodedata.normalize("NFKD", name) if _draws(char))
    return unicodedata.normalize("NFKD", drawn.casefold()).translate(_LOOKALIKES)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTIONS


def _draws(char: str) -> bool:
    # An emoji newer than Python's tables is unassigned in them, and so counts.
    return unicodedata.category(char) not in ("Cf", "Zs") and not _INVISIBLE.match(char)


def _shows(char: str) -> bool:
    """An accent needs a letter under it."""
    return _draws(char) and not unicodedata.category(char).startswith("M")
