"""Random names for things, which say nothing about them."""

import re
import secrets
import string

# No 0, 1, I, L, O or U: people read these codes aloud and type them.
READABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8
GAME_ID_LENGTH = 12
# Codes are shown in groups of so many characters.
_GROUP = 4


def new_code(length: int = CODE_LENGTH) -> str:
    return _draw(READABLE, length)


def new_game_id() -> str:
    return _draw(string.ascii_letters + string.digits, GAME_ID_LENGTH)


def is_game_id(text: str) -> bool:
    return len(text) == GAME_ID_LENGTH and text.isascii() and text.isalnum()


def tidy_code(typed: str, length: int = CODE_LENGTH) -> str:
    """A typed code as it is stored, or an empty string if there is none.

    It may have punctuation in it, and words or a link around it.
    """
    words = re.findall(r"[^\W_]+", typed)
    for size in (len(words), 1, length // _GROUP):
        joined = ("".join(words[at : at + size]) for at in range(len(words) - size + 1))
        codes = [c for c in joined if len(c) == len(c.upper()) == length and _is_readable(c)]
        if codes:
            # A word can pass for a code, but it seldom has capitals and digits.
            return min(codes, key=lambda code: sum(map(str.islower, code))).upper()
    return ""


def _is_readable(code: str) -> bool:
    return set(code.upper()) <= set(READABLE)


def _draw(alphabet: str, length: int) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))
