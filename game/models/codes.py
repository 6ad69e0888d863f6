"""Random names for things, which say nothing about them."""

import secrets
import string

# No 0, 1, I, L, O or U: people read these codes aloud and type them.
READABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8
GAME_ID_LENGTH = 12


def new_code(length: int = CODE_LENGTH) -> str:
    return _draw(READABLE, length)


def new_game_id() -> str:
    return _draw(string.ascii_letters + string.digits, GAME_ID_LENGTH)


def is_game_id(text: str) -> bool:
    return len(text) == GAME_ID_LENGTH and text.isascii() and text.isalnum()


def tidy_code(typed: str, length: int = CODE_LENGTH) -> str:
    """A typed code as it is stored, or an empty string if it cannot be one."""
    code = "".join(typed.replace("-", "").split()).upper()
    return code if len(code) == length and set(code) <= set(READABLE) else ""


def _draw(alphabet: str, length: int) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))
