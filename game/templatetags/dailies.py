"""A daily as its player tells of it, and the change of day."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from game.engine.states import Status
from game.models import Daily, DailyResult, Game
from game.services.dailies import personal, progress
from game.services.dailies.board import Entry
from game.services.dailies.progress import Progress
from game.templatetags.written import duration_in_words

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
        figures = f"{_points(result.score)}, {duration_in_words(result.ms)}{star}"
    elif game.status == Status.WON:
        figures = _points(game.score)
    else:
        figures = gettext("Sarjat {runs}/8, käännetyt kortit {turned}/44").format(**got._asdict())
    picture = got.picture + (" 🏆" if game.status == Status.WON else "")
    address = request.build_absolute_uri(reverse("daily", args=[daily.date, daily.suits]))
    heading = gettext("Spiderpasianssi, päivän jako {daily}").format(daily=daily)
    return "\n".join([heading, picture, figures, address])


def _points(score: int) -> str:
    return ngettext("{count} piste", "{count} pistettä", score).format(count=score)


@register.filter
def with_own(entries: list[Entry], own: Entry | None) -> list[Entry]:
    """A top list, and under it the reader's row if that is not on it."""
    return [*entries, own] if own and all(own.id != each.id for each in entries) else entries


@register.inclusion_tag("daily/new_day.html")
def new_day() -> dict[str, Any]:
    return {"ms": personal.ms_to_midnight()}
