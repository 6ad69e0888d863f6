"""The columns of the list of deals. A share or a median has its sample size beneath it."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.utils.html import format_html
from django.utils.text import Truncator

from game.admin.deal_pages.messages import HEADINGS
from game.models import Deal, DealFigures, Difficulty, Shelf
from game.models.daily import suits_label
from game.templatetags.written import NOTHING, duration, number, percent

Column = Callable[[Deal], str]

_NAME_SHOWN = 16


def figures_of(deal: Deal) -> DealFigures | None:
    return getattr(deal, "figures", None)


def _two_lines(main: str, note: str) -> str:
    return format_html("{} <small>{}</small>", main, note)


def _rounded(value: float) -> str:
    return number(int(value + 0.5))


def _figure(name: str, show: Callable[[Any], str] = number, sample: str = "") -> Column:
    def column(deal: Deal) -> str:
        value = getattr(figures_of(deal), name, None)
        if value is None:
            return NOTHING
        if not sample:
            return show(value)
        return _two_lines(show(value), f"n = {number(getattr(deal.figures, sample))}")

    # Django names a cell's class after the function.
    column.__name__ = name
    return admin.display(column, description=HEADINGS[name], ordering=f"figures__{name}")


@admin.display(description=HEADINGS["code"], ordering="code")
def deal_code(deal: Deal) -> str:
    name = Truncator(deal.name).chars(_NAME_SHOWN)
    return _two_lines(deal.code, ", ".join(filter(None, (suits_label(deal.suits), name))))


@admin.display(description=HEADINGS["difficulty"])
def grade(deal: Deal) -> str:
    unverified = deal.difficulty == Difficulty.RANDOM
    label = deal.get_verdict_display() if unverified else deal.get_difficulty_display()
    use = deal.get_shelf_display()
    if deal.shelf == Shelf.DAILY and (daily := getattr(deal, "daily", None)):
        use += f" {daily.date.day}.{daily.date.month}."
    return _two_lines(label, use)


@admin.display(description=HEADINGS["win_rate"], ordering="figures__win_rate")
def win_rate(deal: Deal) -> str:
    if (figures := figures_of(deal)) is None:
        return NOTHING
    interval = f"{100 * figures.win_rate_low:.0f}–{percent(figures.win_rate_high)}"
    return _two_lines(percent(figures.win_rate), interval)


@admin.display(description=HEADINGS["par"], ordering="par")
def par_score(deal: Deal) -> str:
    return number(deal.par)


COLUMNS = (
    deal_code,
    grade,
    *map(_figure, ("players", "attempts", "wins", "first_try_wins", "abandoned", "still_open")),
    win_rate,
    _figure("median_score", _rounded, "wins"),
    _figure("median_moves", _rounded, "wins"),
    _figure("median_ms", duration, "wins"),
    _figure("undo_share", percent, "attempts"),
    _figure("hint_share", percent, "attempts"),
    par_score,
)
