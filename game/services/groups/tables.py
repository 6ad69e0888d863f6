"""The week's and the month's table. The most ranked daily wins lead, then the fewest helps."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from game.models import Daily, DailyResult
from game.services.groups.results import Member, counted_results


@dataclass(frozen=True)
class Total:
    member: Member
    place: int
    wins: int
    helps: int


def totals(
    members: Sequence[Member], viewer: str, days: tuple[datetime.date, datetime.date]
) -> list[Total]:
    """Of those who have a win in the days. Equal results share a place."""
    sums = _results(members, viewer, days).values_list("player").annotate(Count("id"), Sum("helps"))
    found = {player: (-wins, helps) for player, wins, helps in sums}
    winners = [member for member in members if member.player in found]
    table: list[Total] = []
    for member in sorted(winners, key=lambda member: found[member.player]):
        order = found[member.player]
        tied = table and found[table[-1].member.player] == order
        table.append(
            Total(member, table[-1].place if tied else len(table) + 1, -order[0], order[1])
        )
    return table


def tally(
    members: Sequence[Member], viewer: str, days: tuple[datetime.date, datetime.date]
) -> dict[str, int | None]:
    """The wins and the helps of all together, which change when a table of those days does."""
    return _results(members, viewer, days).aggregate(Count("id"), Sum("helps"))


def _results(
    members: Sequence[Member], viewer: str, days: tuple[datetime.date, datetime.date]
) -> QuerySet[DailyResult]:
    # Both are listed, or a database may read every result of the days, or of the members.
    dailies = list(Daily.objects.filter(date__range=days).values_list("id", flat=True))
    return counted_results(viewer).filter(
        daily__in=dailies, player__in=[member.player for member in members]
    )
