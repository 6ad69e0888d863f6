"""A player is a random token, kept by the browser and known here only by its hash."""

import hashlib
import re
import secrets
import time
from collections.abc import Mapping
from datetime import timedelta

COOKIE_NAME = "spider_player"
_FIRST_COOKIE = re.compile(rf"{COOKIE_NAME}_[0-9]{{20}}")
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


def token_in(cookies: Mapping[str, str]) -> str | None:
    """The oldest. A later one was given to a request that had left its cookies out."""
    first = [cookies[name] for name in first_cookies(cookies)]
    kept = cookies.get(COOKIE_NAME)
    return next(filter(valid_token, first if kept in first else [kept, *first]), None)


def new_first_cookie() -> str:
    """A name that no cookie of the browser has. Names sort by their age."""
    return f"{COOKIE_NAME}_{time.time_ns():020}"


def first_cookies(cookies: Mapping[str, str]) -> list[str]:
    return sorted(filter(_FIRST_COOKIE.fullmatch, cookies))
