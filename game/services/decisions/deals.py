"""Deals and dailies: what has been shown is no secret, and what was retired stays so."""

from django.db.models import Q

from game.models import Daily, Deal, Game, Shelf
from game.services.decisions.present import Present

_GRADE = ("name", "verdict", "route", "par", "ease", "difficulty")
_USE = ("shelf", "opens_at", "contested_until")
_REST = ("code", "cards", "suits", "created_at", "times_drawn", "expert_won", "expert_route")


def open_reserve() -> list[str]:
    """Any of it may have been raced since. Returns the codes, for `carry` to tell which."""
    reserve = Deal.objects.filter(shelf=Shelf.RESERVE)
    codes = list(reserve.values_list("code", flat=True))
    reserve.update(shelf=Shelf.POOL)
    return codes


def carry(present: Present, reserve: list[str]) -> None:
    # Random shuffles are many, and nothing is decided about them.
    curated = Deal.objects.exclude(shelf=Shelf.NONE, name="")
    newer = (Deal(**row) for row in present.rows(curated, *_REST, *_GRADE, *_USE))
    Deal.objects.bulk_create(newer, ignore_conflicts=True)
    present.copy(curated, Deal.objects.all(), "code", *_GRADE)
    _carry_dailies(present)
    # A contest of the backup's keeps its deal, and nothing but its reserve is secret.
    free = Deal.objects.filter(Q(code__in=Deal.objects.uncontested()) | Q(race=None), daily=None)
    present.copy(curated.exclude(shelf=Shelf.RESERVE), free, "code", *_USE)
    present.copy(curated.filter(shelf=Shelf.RESERVE), free.filter(code__in=reserve), "code", *_USE)
    orphans = Deal.objects.filter(shelf__in=(Shelf.DAILY, Shelf.RACE), daily=None, race=None)
    orphans.update(shelf=Shelf.RETIRED, opens_at=None, contested_until=None)


def _carry_dailies(present: Present) -> None:
    """Where nobody has played the backup's daily, the present one takes its place."""
    now = list(present.rows(Daily.objects.all(), "date", "suits", "deal", "voided"))
    days = {(row["date"], row["suits"]): row["deal"] for row in now}
    shown = Deal.objects.exclude(shelf__in=(Shelf.RESERVE, Shelf.NONE))
    used = {row["code"] for row in present.rows(shown, "code")}
    for daily in list(Daily.objects.all()):
        own = days.get((daily.date, daily.suits))
        is_displaced = own != daily.deal_id and (own or daily.deal_id in used)
        if is_displaced and not Game.objects.filter(deal=daily.deal_id).exists():
            daily.delete()
    days_taken = set(Daily.objects.values_list("date", "suits"))
    unused = Deal.objects.filter(daily=None, race=None)
    for row in now:
        if (row["date"], row["suits"]) not in days_taken:
            deal = Deal.objects.filter(code=row["deal"])
            if unused.filter(code=row["deal"]).exists():
                present.copy(deal, deal, "code", *_USE)
                Daily.objects.create(date=row["date"], suits=row["suits"], deal_id=row["deal"])
    present.copy(Daily.objects.all(), Daily.objects.all(), "deal", "voided")
