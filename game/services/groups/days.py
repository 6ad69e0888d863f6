"""What a member is shown of a day: in the group's own page, and beside a daily."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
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
_DAY = datetime.timedelta(days=1)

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
    contests: list[Contest]
    solvers: list[Solver]
    # Those who have begun none of the day's dailies.
    absent: list[Member]
    # Of all the days in the tables, where a late win or a moderator may yet change something.
    tally: dict[str, int | None]
    members: list[Member]
    viewer: str

    @property
    def size(self) -> int:
        return len(self.members)

    # These follow from the fields, and are read only for a page that has to be drawn.

    @cached_property
    def week(self) -> list[tables.Total]:
        """Up to this day, so a Sunday has its week's final table."""
        return self._since(self._monday)

    @cached_property
    def month(self) -> list[tables.Total]:
        month = self._since(self.date.replace(day=1))
        return [] if month == self.week else month

    @cached_property
    def champions(self) -> list[tables.Total]:
        """Those who won the week before."""
        last_week = (self._monday - 7 * _DAY, self._monday - _DAY)
        return [t for t in tables.totals(self.members, self.viewer, last_week) if t.place == 1]

    @cached_property
    def earlier(self) -> list[datetime.date]:
        """The latest days with a daily before this one."""
        dates = Daily.objects.filter(date__lt=self.date).order_by("-date").distinct()
        return list(dates.values_list("date", flat=True)[:PAST_DAYS])

    @property
    def _monday(self) -> datetime.date:
        return self.date - self.date.weekday() * _DAY

    def _since(self, first: datetime.date) -> list[tables.Total]:
        """A table that would only repeat one of the day's lists is empty."""
        table = tables.totals(self.members, self.viewer, (first, self.date))
        most_on_one = max(sum(row.state == "won" for row in each.rows) for each in self.contests)
        return table if sum(total.wins for total in table) > most_on_one else []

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
    absent = [member for member in members if member not in begun]
    first = min(date.replace(day=1), date - (date.weekday() + 7) * _DAY)
    tally = tables.tally(members, viewer, (first, date))
    return Day(date, contests, solvers, absent, tally, members, viewer)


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
