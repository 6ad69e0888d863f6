"""What a member is shown of a day: in the group's own page, and beside a daily."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from game.engine.deal import SUIT_COUNTS
from game.models import Daily, Membership, PlayerGroup
from game.services.dailies import board
from game.services.dailies.board import Expert
from game.services.groups import access, tables
from game.services.groups.results import Member, Results, Row
from game.services.puzzles import days as puzzle_days

PAST_DAYS = 7
LEADERS = 5

Line = TypeVar("Line", Row, tables.Total)


@dataclass(frozen=True)
class Contest:
    suits: int
    rows: list[Row]
    voided: bool
    closed: bool
    expert: Expert | None = None
    counts_helps: bool = True

    @property
    def own_state(self) -> str | None:
        return next((row.state for row in self.rows if row.member.own), None)


@dataclass(frozen=True)
class Solver:
    """Of the day's puzzle."""

    member: Member
    misses: int
    watched: bool
    shortest: bool


@dataclass(frozen=True)
class Day:
    date: datetime.date
    size: int
    contests: list[Contest]
    solvers: list[Solver]
    # Those who have begun none of the day's dailies.
    absent: list[Member]
    # Both run up to this day, so a Sunday has its week's final table. One that would only repeat
    # the lists above it is empty.
    week: list[tables.Total]
    month: list[tables.Total]
    # Those who won the week before.
    champions: list[tables.Total]
    # The latest days with a daily before this one.
    earlier: list[datetime.date]

    @property
    def is_contested(self) -> bool:
        return any(contest.rows and not contest.closed for contest in self.contests)


@dataclass(frozen=True)
class Summary:
    """One group on one daily: its leaders, and the viewer."""

    code: str
    title: str
    size: int
    begun: int
    rows: list[Row]
    expert: Expert | None


def read(own: Membership, date: datetime.date) -> Day:
    group, viewer = own.group, own.player_id
    dailies = {each.suits: each for each in Daily.objects.filter(date=date).select_related("deal")}
    results = Results([group], list(dailies.values()), viewer)
    members = results.members[group.id]
    contests = [_contest(results, group, suits, dailies.get(suits)) for suits in SUIT_COUNTS]
    begun = {row.member for contest in contests for row in contest.rows}
    solvers = _solvers(members, date)
    begun |= {solver.member for solver in solvers}
    monday = date - datetime.timedelta(days=date.weekday())
    earlier = Daily.objects.filter(date__lt=date).order_by("-date").values_list("date", flat=True)
    week = tables.totals(group, members, viewer, (monday, date))
    month = tables.totals(group, members, viewer, (date.replace(day=1), date))
    last_week = (monday - datetime.timedelta(days=7), monday - datetime.timedelta(days=1))
    before = tables.totals(group, members, viewer, last_week)
    most_on_one = max(sum(row.state == "won" for row in contest.rows) for contest in contests)
    return Day(
        date,
        len(members),
        contests,
        solvers,
        absent=[member for member in members if member not in begun],
        week=week if _wins(week) > most_on_one else [],
        month=month if _wins(month) > most_on_one and month != week else [],
        champions=[total for total in before if total.place == 1],
        earlier=list(earlier.distinct()[:PAST_DAYS]),
    )


def summaries(player: str | None, daily: Daily) -> list[Summary]:
    groups = list(access.groups_of(player).filter(closed=False)) if player else []
    if not player or not groups:
        return []
    # Today's daily has no row until it has been drawn.
    results = Results(groups, [daily] if daily.pk else [], player)
    expert = board.expert_on(daily.deal) if daily.pk and not daily.voided else None
    found = []
    for group in groups:
        rows = results.rows(group, daily) if daily.pk else []
        size = len(results.members[group.id])
        found.append(Summary(group.code, group.title, size, len(rows), leading(rows), expert))
    return found


def leading(lines: Sequence[Line], most: int = LEADERS) -> list[Line]:
    """The first ones, and the viewer's own wherever it is."""
    return [line for at, line in enumerate(lines) if at < most or line.member.own]


def _solvers(members: list[Member], date: datetime.date) -> list[Solver]:
    by_key = {member.player: member for member in members}
    rows = puzzle_days.results(date, by_key)
    return [Solver(by_key[row.player_id], row.misses, row.watched, row.shortest) for row in rows]


def _contest(results: Results, group: PlayerGroup, suits: int, daily: Daily | None) -> Contest:
    if daily is None:
        return Contest(suits, [], voided=False, closed=False)
    expert = None if daily.voided else board.expert_on(daily.deal)
    rows, closed = results.rows(group, daily), not daily.deal.is_contested
    return Contest(suits, rows, daily.voided, closed, expert, daily.counts_helps)


def _wins(table: Sequence[tables.Total]) -> int:
    return sum(total.wins for total in table)
