"""A moderator's changes to deals. Each returns the codes of those that it changed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game.engine.dealfile import Entry
from game.models import Deal, Difficulty, Game, Recheck, Shelf
from game.services.deals import lookup, recheck


class Imported(NamedTuple):
    name: str
    deal: Deal
    is_new: bool


@transaction.atomic
def set_grade(codes: Collection[str], grade: Difficulty) -> list[str]:
    """A grade tells players that the deal can be won, so only a verified deal gets one."""
    verified = Deal.objects.filter(code__in=codes).exclude(route="")
    changed = _update(verified, difficulty=grade)
    # Or the grader, if it was asked earlier, would overrule the later choice.
    Recheck.objects.filter(deal__in=changed, done_at=None).update(regrade=False)
    return changed


def retire(codes: Collection[str]) -> list[str]:
    return _update(retirable(codes), shelf=Shelf.RETIRED)


def retirable(codes: Collection[str]) -> QuerySet[Deal]:
    """A contest keeps its deal, and a daily does so for good: the shelf leads its link there."""
    free = Deal.objects.uncontested().filter(code__in=codes)
    return free.exclude(shelf__in=(Shelf.DAILY, Shelf.RETIRED))


def put_in_pool(codes: Collection[str]) -> list[str]:
    """Never into the reserve: somebody may have seen these deals."""
    return _update(poolable(codes), shelf=Shelf.POOL)


def poolable(codes: Collection[str]) -> QuerySet[Deal]:
    """A casual game shows all its cards to the browser, so no contest may be using the deal."""
    free = Deal.objects.public().uncontested().filter(code__in=codes)
    return free.filter(shelf__in=(Shelf.NONE, Shelf.RACE, Shelf.RETIRED)).exclude(route="")


def in_use(codes: Collection[str]) -> list[str]:
    """Those that a game, a daily or a race needs."""
    needed = Exists(Game.objects.filter(deal=OuterRef("pk"))) | Q(daily__isnull=False)
    needed |= Q(race__isnull=False)
    return list(Deal.objects.filter(needed, code__in=codes).values_list("code", flat=True))


def delete(codes: Collection[str]) -> None:
    """All or none. Raises `IntegrityError` if any is in use."""
    Deal.objects.filter(code__in=codes).delete()


@transaction.atomic
def import_entries(entries: Sequence[Entry]) -> list[Imported]:
    """New deals wait for the worker to verify them. Those stored already may only gain a name."""
    cards = [str(entry.line.deal) for entry in entries]
    seen = set(Deal.objects.filter(cards__in=cards).values_list("code", flat=True))
    stored = lookup.store_all(entry.line.deal for entry in entries)
    imported = []
    for entry, deal in zip(entries, stored, strict=True):
        imported.append(Imported(entry.name, deal, deal.code not in seen))
        seen.add(deal.code)
        # A line without a name goes by its number, which a later name may replace.
        if not deal.name or (deal.name.isdigit() and not entry.name.isdigit()):
            deal.name = entry.name
            deal.save(update_fields=["name"])
    recheck.request([row.deal.code for row in imported if row.is_new])
    return imported


@transaction.atomic
def _update(chosen: QuerySet[Deal], **changes: str) -> list[str]:
    # The lock keeps the worker from drawing one of them for a daily in between.
    codes = list(chosen.select_for_update().order_by("code").values_list("code", flat=True))
    Deal.objects.filter(code__in=codes).update(**changes)
    return codes
