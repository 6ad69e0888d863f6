"""How far members got in some dailies, at three queries however many they are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.engine.days import close_of, end_of
from game.engine.kinds import Kind
from game.engine.states import UNFINISHED, Status
from game.models import Daily, DailyResult, Game, Membership, PlayerGroup
from game.models.daily import RANKING
from game.models.names import shown_name
from game.services.dailies.board import PLAYING_WITHIN
from game.services.play.furthest import Reach, reach_of

FACE_DOWN = 44

# "unranked" is a hidden or voided win, or a game whose row does not tell how its contest went.
State = Literal["won", "playing", "begun", "lost", "unranked", "late"]


@dataclass(frozen=True)
class Member:
    player: str
    name: str
    own: bool


@dataclass(frozen=True)
class Row:
    member: Member
    state: State
    # A game's id, once the contest has closed.
    replay: str | None
    place: int | None = None
    score: int = 0
    ms: int = 0
    flawless: bool = False
    # None on a daily that does not count them.
    helps: int | None = None
    runs: int = 0
    turned: int = 0
    # Too late to be ranked.
    won_later: bool = False


def counted_results(viewer: str) -> QuerySet[DailyResult]:
    """As on the public lists, a player is not told that a result of theirs is hidden."""
    return DailyResult.objects.filter(Q(hidden=False) | Q(player=viewer), daily__voided=False)


class Results:
    def __init__(self, groups: Sequence[PlayerGroup], dailies: Sequence[Daily], viewer: str):
        memberships = Membership.objects.filter(group__in=groups)
        self.members: dict[str, list[Member]] = defaultdict(list)
        for group, player, nickname, name in memberships.values_list(
            "group", "player", "nickname", "player__name"
        ):
            self.members[group].append(
                Member(player, nickname or shown_name(name), player == viewer)
            )
        players = {member.player for members in self.members.values() for member in members}
        results = counted_results(viewer).filter(daily__in=dailies, player__in=players)
        # Tuples, since making model instances would take most of a large group's time.
        wins = results.values_list(
            "daily_id", "player_id", "game_id", "score", "ms", "flawless", "helps", named=True
        )
        self._wins = list(wins.order_by(*RANKING))
        deals = [daily.deal_id for daily in dailies]
        games = Game.objects.attempts().filter(deal__in=deals, player__in=players)
        columns = games.values_list(
            "id",
            "player_id",
            "deal_id",
            "status",
            "ply",
            "runs",
            "hidden",
            "stock",
            "score",
            "furthest",
            "reach_at_close",
            "kind",
            "started_at",
            "played_at",
            named=True,
        )
        self._games = list(columns.order_by("started_at", "id"))

    def rows(self, group: PlayerGroup, daily: Daily) -> list[Row]:
        """The winners in their order, and then the others by how far they got."""
        members = {member.player: member for member in self.members[group.id]}
        wins = [win for win in self._wins if win.daily_id == daily.pk and win.player_id in members]
        closed = not daily.deal.is_contested
        winners = [
            Row(
                members.pop(win.player_id or ""),
                "won",
                replay=win.game_id if closed else None,
                place=place,
                score=win.score,
                ms=win.ms,
                flawless=win.flawless,
                helps=win.helps if daily.counts_helps else None,
            )
            for place, win in enumerate(wins, start=1)
        ]
        return winners + _best_of_each(self._attempts(members, daily))

    def _attempts(self, members: dict[str, Member], daily: Daily) -> Iterable[Row]:
        for game in self._games:
            if game.deal_id == daily.deal_id and (member := members.get(game.player_id or "")):
                yield _row_of(member, game, daily)


def _row_of(member: Member, game: Any, daily: Daily) -> Row:
    closed, won = not daily.deal.is_contested, game.status == Status.WON
    has_replay = closed and game.ply and (game.kind == Kind.DAILY or won)
    row = Row(member, "late", replay=game.id if has_replay else None, won_later=won)
    if game.started_at >= end_of(daily.date):
        return row
    if game.reach_at_close:
        reach = Reach(*game.reach_at_close)
    elif game.played_at >= close_of(daily.date):
        return replace(row, state="unranked")
    elif won:
        return replace(row, state="unranked", won_later=False)
    else:
        reach = reach_of(game)
    state: State = "lost" if closed or game.status not in UNFINISHED else "begun"
    if state == "begun" and game.played_at >= timezone.now() - PLAYING_WITHIN:
        state = "playing"
    return replace(row, state=state, runs=reach.runs, turned=FACE_DOWN - reach.hidden)


def _best_of_each(rows: Iterable[Row]) -> list[Row]:
    """Two merged browsers, or a try after the contest, leave a member with several games."""
    best: dict[str, Row] = {}
    for row in sorted(rows, key=lambda row: (row.state == "late", -row.runs, -row.turned)):
        if row.won_later or row.member.player not in best:
            kept = best.get(row.member.player, row)
            best[row.member.player] = replace(kept, won_later=row.won_later)
    return list(best.values())
