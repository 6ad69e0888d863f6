"""How far members got in some dailies, at three queries however many they are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.engine.kinds import Kind
from game.engine.states import UNFINISHED, Status
from game.models import Daily, DailyResult, Game, Membership, PlayerGroup
from game.models.daily import GRACE, end_of
from game.models.names import shown_name
from game.services.dailies.board import PLAYING_WITHIN
from game.services.play.furthest import reach_of

FACE_DOWN = 44

# "unranked" is a game whose row no longer tells how the contest went for it, or a hidden win.
State = Literal["won", "playing", "begun", "lost", "unranked"]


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
    runs: int = 0
    turned: int = 0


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
        players = memberships.values("player")
        results = counted_results(viewer).filter(daily__in=dailies, player__in=players)
        # Tuples, since making model instances would take most of a large group's time.
        wins = results.values_list(
            "daily_id", "player_id", "game_id", "score", "ms", "flawless", named=True
        )
        self._wins = list(wins.order_by("-score", "ms", "id"))
        deals = [daily.deal_id for daily in dailies]
        games = Game.objects.attempts().filter(deal__in=deals, player__in=players, kind=Kind.DAILY)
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
            )
            for place, win in enumerate(wins, start=1)
        ]
        return winners + _best_of_each(self._attempts(members, daily))

    def _attempts(self, members: dict[str, Member], daily: Daily) -> Iterable[Row]:
        now, ends = timezone.now(), end_of(daily.date)
        closed = not daily.deal.is_contested
        for game in self._games:
            member = members.get(game.player_id or "")
            if not member or game.deal_id != daily.deal_id or (game.started_at or ends) >= ends:
                continue
            row = Row(member, "unranked", replay=game.id if closed and game.ply else None)
            # A voided daily ranks nobody, and its wins are among these.
            if game.status == Status.WON or game.played_at >= ends + GRACE:
                yield row
                continue
            state: State = "lost" if closed or game.status not in UNFINISHED else "begun"
            if state == "begun" and game.played_at >= now - PLAYING_WITHIN:
                state = "playing"
            reach = reach_of(game)
            yield replace(row, state=state, runs=reach.runs, turned=FACE_DOWN - reach.hidden)


def _best_of_each(rows: Iterable[Row]) -> list[Row]:
    """Two tabs, or two merged browsers, leave a member with several games."""
    best: dict[str, Row] = {}
    for row in sorted(rows, key=lambda row: (-row.runs, -row.turned)):
        best.setdefault(row.member.player, row)
    return list(best.values())
