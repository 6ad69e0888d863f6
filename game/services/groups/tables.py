"""The week's and the month's table. The rule: the scores of ranked daily wins are added up."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Sum

from game.models import PlayerGroup
from game.services.groups.results import Member, counted_results


@dataclass(frozen=True)
class Total:
    member: Member
    place: int
    wins: int
    score: int


def totals(
    group: PlayerGroup,
    members: Sequence[Member],
    viewer: str,
    days: tuple[datetime.date, datetime.date],
) -> list[Total]:
    """Of those who have a win in the days. Equal sums share a place."""
    results = counted_results(viewer).filter(
        player__in=group.members.values("player"), daily__date__range=days
    )
    sums = results.values_list("player").annotate(Count("id"), Sum("score"))
    found = {player: (wins, score) for player, wins, score in sums}
    scorers = [member for member in members if member.player in found]
    table: list[Total] = []
    for member in sorted(scorers, key=lambda member: -found[member.player][1]):
        wins, score = found[member.player]
        tied = table and table[-1].score == score
        table.append(Total(member, table[-1].place if tied else len(table) + 1, wins, score))
    return table
