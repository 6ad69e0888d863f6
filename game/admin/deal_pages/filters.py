"""The filters of the list of deals."""

import datetime

from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from game.admin.deal_pages import messages
from game.admin.deal_pages.listing import Choice
from game.engine.deal import SUIT_COUNTS
from game.models import Deal, Difficulty, Shelf
from game.models.daily import suits_label
from game.models.deal import VERDICTS


class BySuits(Choice):
    """Only a search switches it off: figures of different suit counts are not comparable."""

    parameter_name = "suits"
    options = {str(suits): suits_label(suits) for suits in SUIT_COUNTS}

    def value(self) -> str:
        return super().value() or str(SUIT_COUNTS[0])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Deal]) -> QuerySet[Deal]:
        searching = request.GET.get(SEARCH_VAR, "").strip()
        return queryset if searching else super().queryset(request, queryset)


class ByDifficulty(Choice):
    parameter_name = "difficulty"
    options = dict(Difficulty.choices)


class ByVerdict(Choice):
    parameter_name = "verdict"
    options = VERDICTS


class ByShelf(Choice):
    parameter_name = "shelf"
    options = dict(Shelf.choices)


class ByStock(Choice):
    """What the dashboard counts as the bank's stock."""

    parameter_name = "stock"
    options = messages.STOCK_CHOICES

    def narrow(self, rows: QuerySet[Deal], value: str) -> QuerySet[Deal]:
        return rows & Deal.objects.untouched()


class ByDaily(Choice):
    parameter_name = "daily"
    options = messages.DAILY_CHOICES

    def narrow(self, rows: QuerySet[Deal], value: str) -> QuerySet[Deal]:
        if value == "opened":
            return rows.filter(daily__date__lte=timezone.localdate())
        if value == "coming":
            return rows.filter(daily__date__gt=timezone.localdate())
        return rows.filter(daily__isnull=True)


class ByPeriod(Choice):
    parameter_name = "period"
    options = messages.PERIODS

    def narrow(self, rows: QuerySet[Deal], value: str) -> QuerySet[Deal]:
        if value == "never":
            return rows.filter(figures__isnull=True)
        since = timezone.now() - datetime.timedelta(days=int(value))
        return rows.filter(figures__last_played_at__gte=since)


FILTERS = (BySuits, ByDifficulty, ByVerdict, ByShelf, ByStock, ByDaily, ByPeriod)
