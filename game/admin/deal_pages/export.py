"""The list of deals as CSV that a Finnish Excel opens as it is."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.formats import date_format

from game.admin.deal_pages import messages
from game.admin.deal_pages.columns import figures_of
from game.models import Deal
from game.runtime.streaming import attachment

Value = str | float | None

_BATCH = 500
_COUNTS = ("players", "attempts", "wins", "first_try_wins", "abandoned", "still_open")
# Shares become percentages, and milliseconds seconds.
_SCALES = {
    **dict.fromkeys(("win_rate", "win_rate_low", "win_rate_high"), 100),
    **{"median_score": 1, "median_moves": 1, "median_ms": 0.001},
    **dict.fromkeys(("undo_share", "hint_share"), 100),
}
_COLUMNS = (
    "code",
    "name",
    "suits",
    "difficulty",
    "verdict",
    "shelf",
    "daily",
    "par",
    *_COUNTS,
    *_SCALES,
)


def response(codes: Sequence[str], suits: str) -> StreamingHttpResponse:
    name = messages.EXPORT_NAME.format(suits=suits, date=timezone.localdate())
    return attachment(_pieces(codes), f"{name}.csv", "text/csv; charset=utf-8")


def cell(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return f"{value:.1f}".removesuffix(".0").replace(".", ",")


def _pieces(codes: Sequence[str]) -> Iterator[str]:
    headings = messages.HEADINGS | messages.EXPORT_HEADINGS
    yield "\N{BYTE ORDER MARK}" + _lines(
        [[headings[name].replace("\xad", "") for name in _COLUMNS]]
    )
    for start in range(0, len(codes), _BATCH):
        yield _batch(codes[start : start + _BATCH])


def _batch(codes: Sequence[str]) -> str:
    deals = Deal.objects.select_related("figures", "daily").defer("cards", "route").in_bulk(codes)
    return _lines(_row(deals[code]) for code in codes if code in deals)


def _row(deal: Deal) -> list[Value]:
    figures, daily = figures_of(deal), getattr(deal, "daily", None)
    measures = [(getattr(figures, name, None), scale) for name, scale in _SCALES.items()]
    return [
        # Quotes do not stop Excel from reading 2345E678 as a number. The search ignores the mark.
        f"#{deal.code}",
        deal.name,
        deal.suits,
        deal.get_difficulty_display(),
        deal.get_verdict_display(),
        deal.get_shelf_display(),
        date_format(daily.date, "SHORT_DATE_FORMAT") if daily else None,
        deal.par,
        *(getattr(figures, name, 0) for name in _COUNTS),
        *(None if value is None else value * scale for value, scale in measures),
    ]


def _lines(rows: Iterable[Sequence[Value]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(cell, row) for row in rows)
    return text.getvalue()
