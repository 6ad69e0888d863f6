"""A player's own data: the name, and being forgotten."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.engine.states import Status
from game.models import Erasure, Forwarding, Game, Player, Review, Transfer
from game.models.erasure import owner_mark
from game.models.names import new_name
from game.services.backups import deletions
from game.services.dailies import ranking
from game.services.players import memberships
from game.store.current import current_store

KEPT_FOR = timedelta(days=400)
_BATCH = 500

Options = dict[str, str | bool]


def find(key: str | None) -> Player | None:
    return Player.objects.filter(key=key).first() if key else None


def rename(player: Player) -> None:
    Player.objects.filter(key=player.key).update(name=new_name())


def options_of(key: str, chosen: Options | None = None) -> Options | None:
    """The copy of the options, after storing `chosen` if it is given."""
    player = Player.objects.filter(key=key)
    if chosen is not None:
        player.update(options=chosen)
    return player.values_list("options", flat=True).first()


def erase(key: str) -> None:
    """At the player's own request. Neither the key nor those merged into it can play again."""
    with current_store().closing(key), transaction.atomic():
        if not _lock(key):
            return
        keys = [key, *Forwarding.objects.filter(player=key).values_list("key", flat=True)]
        marks = [Erasure(owner_mark(each)) for each in keys]
        deletions.record(erasure.mark for erasure in marks)
        Erasure.objects.bulk_create(marks, ignore_conflicts=True)
        _forget(key)


def forget(key: str) -> None:
    with current_store().closing(key), transaction.atomic():
        _lock(key)
        _forget(key)


def forget_absent() -> None:
    Transfer.objects.filter(expires_at__lt=timezone.now()).delete()
    # By then the cookie has expired in every browser.
    Erasure.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    while keys := list(_absent().values_list("key", flat=True)[:_BATCH]):
        for key in keys:
            forget(key)


def _absent() -> QuerySet[Player]:
    # A tab that stays open makes no new visit, but its moves count as one.
    since = timezone.now() - KEPT_FOR
    return Player.objects.filter(seen_at__lt=since).exclude(games__played_at__gte=since)


def _lock(key: str) -> bool:
    """Whatever is being added for the player holds this row, and must not outlive them."""
    return bool(Player.objects.filter(key=key).update(seen_at=timezone.now()))


def _forget(key: str) -> None:
    """The games stay as anonymous statistics, without their moves."""
    memberships.forget(key)
    ranking.withdraw(key)
    Review.objects.filter(game__player=key).delete()
    games = Game.objects.filter(player=key)
    games.filter(started_at=None).delete()
    games.unfinished().update(status=Status.GIVEN_UP, ended_at=timezone.now())
    earlier = games.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
    games.update(moves="", furthest="", origin="", repeat=Exists(earlier), counted=False)
    Player.objects.filter(key=key).delete()
