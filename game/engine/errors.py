"""The two ways in which input can be wrong."""


class Malformed(ValueError):
    """The text is not a card, a deal or a move."""


class Illegal(ValueError):
    """The action is well formed, but the rules do not allow it here."""
