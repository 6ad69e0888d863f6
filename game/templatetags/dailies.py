"""A daily as its player tells of it, and the change of day."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from game.models import Daily, DailyResult, Game, Status
from game.services.dailies import personal, progress
from game.services.dailies.board import Entry
from game.services.dailies.progress import Progress
from game.templatetags.finnish import duration_in_words

register = template.Library()


@register.simple_tag
def shared_result(
    request: HttpRequest,
    daily: Daily,
    game: Game,
    result: DailyResult | None,
    known: Progress | None = None,
) -> str:
    """The ranked win is the day's result, whichever game came after it."""
    game = result.game if result else game
    got = known or progress.of(game)
    if result:
        star = " ★" if result.flawless else ""
        figures = f"{result.score} pistettä, {duration_in_words(result.ms)}{star}"
    elif game.status == Status.WON:
        figures = f"{game.score} pistettä"
    else:
        figures = f"Sarjat {got.runs}/8, käännetyt kortit {got.turned}/44"
    picture = got.picture + (" 🏆" if game.status == Status.WON else "")
    address = request.build_absolute_uri(reverse("daily", args=[daily.date, daily.suits]))
    return "\n".join([f"Spiderpasianssi, päivän jako {daily}", picture, figures, address])


@register.filter
def with_own(entries: list[Entry], own: Entry | None) -> list[Entry]:
    """A top list, and under it the reader's row if that is not on it."""
    return [*entries, own] if own and all(own.id != each.id for each in entries) else entries


@register.inclusion_tag("daily/new_day.html")
def new_day() -> dict[str, Any]:
    return {"ms": personal.ms_to_midnight()}
