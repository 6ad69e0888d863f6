"""Words from a fixed list, which the tables, the solver and the pure actions all share."""

from enum import EnumType, StrEnum
from typing import Any


class _Listing(EnumType):
    """The lists that Django's fields and forms expect of their choices."""

    def __contains__(cls, value: object) -> bool:
        return value in cls.values

    @property
    def names(cls) -> list[str]:
        return list(cls.__members__)

    @property
    def values(cls) -> list[str]:
        return [value for value, _ in cls.choices]

    @property
    def labels(cls) -> list[str]:
        return [label for _, label in cls.choices]

    @property
    def choices(cls) -> list[tuple[str, str]]:
        members: list[Any] = list(cls)
        return [(member.value, member.label) for member in members]


class Choice(StrEnum, metaclass=_Listing):
    @property
    def label(self) -> str:
        """What a player reads, once `game.models` has given it."""
        return getattr(self, "_label", self.value)

    @classmethod
    def give_labels(cls, **labels: str) -> None:
        for member in cls:
            vars(member)["_label"] = labels[member.value]
