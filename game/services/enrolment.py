"""The one place where a key becomes a player. A key that was deleted or merged never does."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction

from game.models import Erasure, Forwarding, Player
from game.models.erasure import owner_mark
from game.runtime import limits, messages
from game.runtime.refusal import Refusal

MERGED = "merged"


@contextmanager
def as_player(key: str, address: str) -> Iterator[Player]:
    """A transaction in which the player exists, and is not being merged or deleted.

    Enter it before locking a group or a race. Raises `Refusal`.
    """
    with ExitStack() as allowances, transaction.atomic():
        player, is_new = Player.objects.select_for_update(no_key=True).get_or_create(key=key)
        # After the lock, since a deletion or a merge may have been holding it.
        refuse_erased(owner_mark(key))
        if is_new:
            if Forwarding.objects.filter(key=key).exists():
                raise Refusal("not_found", messages.NO_GAME, reason=MERGED)
            allowances.enter_context(limits.spending(limits.NEW_PLAYERS, address))
        yield player


def enrol(key: str, address: str) -> None:
    if not Player.objects.filter(key=key).exists():
        with as_player(key, address):
            pass


def is_erased(mark: str) -> bool:
    return Erasure.objects.filter(mark=mark).exists()


def refuse_erased(mark: str) -> None:
    if is_erased(mark):
        raise Refusal("not_found", messages.ERASED, reason="erased")
