"""A player is a random token, kept by the browser and known here only by its hash."""

import hashlib
import re
import secrets
from datetime import timedelta

COOKIE_NAME = "spider_player"
# The longest that browsers allow.
COOKIE_LIFE = timedelta(days=400)

# The 1 is the version of the format.
_TOKEN = re.compile(r"1\.[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return f"1.{secrets.token_urlsafe(32)}"


def valid_token(text: str | None) -> str | None:
    return text if text and _TOKEN.fullmatch(text) else None


def player_key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def owner_mark(key: str) -> str:
    """What a browser labels its copies of games with. It opens nothing."""
    return hashlib.sha256(f"owner {key}".encode()).hexdigest()[:32]
