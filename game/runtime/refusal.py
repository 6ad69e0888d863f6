"""Saying no."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Code = Literal[
    "malformed",
    "illegal",
    "stale",
    "not_found",
    "rate_limited",
    "coach_closed",
    "busy",
    "limit",
    "unavailable",
]


class Refusal(Exception):
    """A command that changed nothing, with the protocol's code and a message for the player."""

    def __init__(self, code: Code, message: "StrOrPromise", reason: str | None = None) -> None:
        super().__init__(code, str(message))
        self.code = code
        self.message = str(message)
        # Narrows the code, where a client has something special to offer.
        self.reason = reason
