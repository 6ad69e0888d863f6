"""A moderator's changes to deals. Each returns the codes of those that it changed."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from game.models import Deal, Difficulty, Recheck, Shelf


@transaction.atomic
def set_grade(codes: Collection[str], grade: Difficulty) -> list[str]:
    """A grade tells players that the deal can be won, so only a verified deal gets one.

    None that the expert loses becomes easy.
    """
    verified = Deal.objects.filter(code__in=codes).exclude(route="")
    if grade == Difficulty.EASY:
        verified = verified.exclude(expert_won=False)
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


@transaction.atomic
def _update(chosen: QuerySet[Deal], **changes: str) -> list[str]:
    # The lock keeps the worker from drawing one of them for a daily in between.
    codes = list(chosen.select_for_update().order_by("code").values_list("code", flat=True))
    Deal.objects.filter(code__in=codes).update(**changes)
    return codes
