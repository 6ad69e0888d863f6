from typing import Literal

from game.services.play.livegame import LiveGame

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

    def __init__(
        self, code: Code, message: str, game: LiveGame | None = None, reason: str | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.game = game
        # Narrows the code, where a client has something special to offer.
        self.reason = reason
