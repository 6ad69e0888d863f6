"""The two ways in which input can be wrong."""


class Malformed(ValueError):
    """The text is not a card, a deal or a move.

    `fault` and `facts` repeat the message as data, so that it can be told in another language.
    """

    def __init__(self, message: str, fault: str = "", **facts: object) -> None:
        super().__init__(message)
        self.fault = fault
        self.facts = facts


class Illegal(ValueError):
    """The action is well formed, but the rules do not allow it here."""
