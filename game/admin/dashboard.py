"""The admin's front page: is today all right, and what needs attention?"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from game.checks import missing_owner_settings
from game.engine.deal import SUIT_COUNTS
from game.models import Difficulty, Shelf
from game.models.daily import LEADERS
from game.services.dailies import schedule
from game.services.dailies.board import PLAYING_WITHIN
from game.services.deals import bank
from game.services.groups import moderation
from game.services.stats import alerts, counting, dashboard, grades, luck, outliers, returning

_THRESHOLDS = {
    "silent_minutes": alerts.WORKER_SILENCE.seconds // 60,
    "online_minutes": PLAYING_WITHIN.seconds // 60,
    "left_minutes": counting.ABANDONED_AFTER.seconds // 60,
    "days_ahead": schedule.DAYS_AHEAD,
    "players": outliers.LEAST_PLAYERS,
    "peers": outliers.LEAST_PEERS,
    "recent_days": outliers.RECENT_DAYS,
    "false_alarm": outliers.FALSE_ALARM,
    "seconds_a_move": alerts.FAST_MS_A_MOVE / 1000,
    "fast_minutes": alerts.FAST_MS // 60_000,
    "luck_days": luck.DAYS,
    "lucky_wins": luck.LEAST_WINS,
    "leaders": LEADERS,
    "grade_players": grades.LEAST_PLAYERS,
    "grade_deals": grades.LEAST_DEALS,
    "chart_days": dashboard.CHART_DAYS,
    "audience_minutes": returning.COUNTED_EVERY.seconds // 60,
}


def context(request: HttpRequest) -> dict[str, Any]:
    if not request.user.has_perm("game.view_deal"):
        return {}
    stock, last_round = bank.stock(), dashboard.last_round()
    found, today = alerts.find(stock, last_round), dashboard.todays_dailies()
    may_see_groups = request.user.has_perm("game.view_playergroup")
    reported = moderation.reported().count() if may_see_groups else 0
    unnamed = missing_owner_settings()
    return {
        "reported_groups": reported,
        "missing_owner_settings": unnamed,
        "today": today,
        "date": timezone.localdate(),
        "trouble_today": _trouble_today(found, today),
        "warnings": sum(map(bool, vars(found).values())) + bool(reported) + bool(unnamed),
        "alerts": found,
        "unfilled": list(found.unfilled.items()),
        "low_shelves": [_shelf(*shelf, count) for shelf, count in found.low_stock.items()],
        "online": dashboard.players_online(),
        "last_round": last_round,
        "charts": [_chart(suits, days) for suits, days in dashboard.games_by_day().items()],
        **_audience(),
        "grades": Difficulty.grades(),
        "agreement": grades.agreement(),
        "stock": [
            (shelf, [(suits, _stock_row(stock, suits, shelf)) for suits in SUIT_COUNTS])
            for shelf in (Shelf.POOL, Shelf.RESERVE)
        ],
        "limits": _THRESHOLDS | {"stock": alerts.least_stock(), "bank": settings.BANK_SIZE},
    }


def _trouble_today(found: alerts.Alerts, today: list[dashboard.Today]) -> bool:
    """A silent worker counts, since today's figures can then not be trusted."""
    codes = {row.daily.deal_id for row in today if row.daily}
    return (
        found.worker_silent
        or any(row.daily is None or row.daily.voided for row in today)
        or any(outlier.deal.code in codes for outlier in (*found.unwon, *found.misgraded))
        or any(result.daily.deal_id in codes for result in found.too_fast)
    )


def _audience() -> dict[str, Any]:
    audience = returning.audience()
    columns = [(day.date, day.players, day.returning) for day in audience.days]
    anyone = any(day.players for day in audience.days)
    return {"audience": audience, "audience_chart": columns if anyone else None}


def _chart(suits: int, days: list[tuple[Any, int, int]]) -> dict[str, Any]:
    games, wins = (sum(day[at] for day in days) for at in (1, 2))
    return {"suits": suits, "days": days, "games": games, "wins": wins}


def _stock_row(stock: bank.Stock, suits: int, shelf: str) -> list[dict[str, Any]]:
    return [
        _shelf(suits, grade, shelf, stock[suits, grade, shelf]) for grade in Difficulty.grades()
    ]


def _shelf(suits: int, grade: str, shelf: str, count: int) -> dict[str, Any]:
    return {
        "suits": suits,
        "grade": Difficulty(grade),
        "shelf": Shelf(shelf),
        "count": count,
        "low": count < alerts.least_stock(),
        "query": f"suits={suits}&difficulty={grade}&shelf={shelf}&stock=untouched",
    }
