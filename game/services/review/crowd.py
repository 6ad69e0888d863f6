"""What the reviews of one deal say together. A sample keeps the cost the same for any crowd."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import islice
from statistics import mean
from typing import NamedTuple

import msgspec
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.moves import Move, StockDeal, parse_route, unpack
from game.engine.position import Position, opening
from game.engine.principles import Principle
from game.engine.rules import play_route
from game.models import Daily, DailyResult, Deal, Review
from game.models.daily import LEADERS, RANKING
from game.solver.review.findings import Findings, Mistake

SAMPLE = 200


@dataclass(frozen=True)
class Trap:
    """The position at which the most players made a mistake."""

    position: Position
    players: int
    # The commonest first move of theirs, and what one who made it should have played.
    chosen: Move
    better: tuple[Move, ...]
    principle: Principle
    column: int | None


@dataclass(frozen=True)
class Crowd:
    games: int
    skill: float
    # Of the games in which no card was known beforehand.
    luck: float | None
    luck_games: int
    # The chance that choices cost in a mean game, by how often the stock had been dealt.
    lost: dict[int, float]
    trap: Trap | None


class _Reviewed(NamedTuple):
    game: str
    moves: str
    skill: int
    luck: float | None


def sample(deal: Deal) -> list[str]:
    """The ids of its latest games, and for a contest, the latest that ended with it."""
    games = deal.games.attempts().filter(player__hidden=False)
    if deal.contested_until:
        games = games.filter(played_at__lte=deal.contested_until)
    return list(games.order_by("-played_at").values_list("id", flat=True)[:SAMPLE])


def wanted_first() -> list[str]:
    """The games of yesterday's dailies that their pages and the moderators' warning read."""
    ids: list[str] = []
    yesterday = timezone.localdate() - timedelta(days=1)
    for daily in Daily.objects.filter(date=yesterday).select_related("deal"):
        leaders = DailyResult.objects.filter(daily=daily, hidden=False).order_by(*RANKING)
        ids += [*sample(daily.deal), *leaders.values_list("game", flat=True)[:LEADERS]]
    return ids


def of_deal(deal: Deal) -> Crowd | None:
    """None while it is contested, or has no reviewed first attempt."""
    if deal.is_contested:
        return None
    reviews = Review.objects.counted().filter(game__in=sample(deal)).order_by("game")
    rows = tuple(map(_Reviewed._make, reviews.values_list(*_Reviewed._fields)))
    return _sum_up(deal.cards, rows) if rows else None


@lru_cache(maxsize=16)
def _sum_up(cards: str, rows: tuple[_Reviewed, ...]) -> Crowd:
    """A line's findings never change, so the same rows need no second replay."""
    stored = Review.objects.filter(game__in=[row.game for row in rows])
    start = opening(parse_deal(cards))
    lost: dict[int, float] = defaultdict(float)
    places: dict[object, list[tuple[Position, Mistake]]] = defaultdict(list)
    for packed, findings in stored.order_by("game").values_list("moves", "findings"):
        if "version" not in (findings or {}):
            continue
        found, moves, dealt = msgspec.convert(findings, Findings), list(unpack(packed)), 0
        for move, cost in zip(moves, found.costs, strict=False):
            lost[dealt] += cost / len(rows)
            dealt += isinstance(move, StockDeal)
        position, ply = start, 0
        for mistake in found.mistakes:
            position, ply = play_route(position, islice(moves, ply, mistake.ply)), mistake.ply
            places[_look(position)].append((position, mistake))
    lucks = [row.luck for row in rows if row.luck is not None]
    worst = max(places.values(), key=_weight, default=None)
    skill, luck = mean(row.skill for row in rows), mean(lucks) if lucks else None
    return Crowd(len(rows), skill, luck, len(lucks), dict(lost), _trap(worst) if worst else None)


def _look(position: Position) -> object:
    """The same for tables that differ only in their score, or in which twin lies where."""
    columns = [(len(hidden), *(card.name for card in up)) for hidden, up in position.columns]
    return (len(position.stock), *columns)


def _weight(made: list[tuple[Position, Mistake]]) -> tuple[int, float]:
    return len(made), sum(mistake.cost for _, mistake in made)


def _trap(made: list[tuple[Position, Mistake]]) -> Trap:
    firsts = [parse_route(mistake.played)[0] for _, mistake in made]
    [(chosen, _)] = Counter(firsts).most_common(1)
    position, mistake = made[firsts.index(chosen)]
    better = parse_route(mistake.better)
    return Trap(position, len(made), chosen, better, mistake.principle, mistake.column)
