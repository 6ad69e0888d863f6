"""A daily as its player tells of it, and the change of day."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from game.engine.states import Status
from game.models import Daily, DailyResult, Game
from game.services.dailies import personal, progress
from game.services.dailies.board import Entry, Expert
from game.services.dailies.progress import Progress
from game.services.groups.results import Row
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
        helps = result.helps if daily.counts_helps else None
        star = " ★" if result.flawless else ""
        figures = f"{_figures(helps, result.score)}, {duration_in_words(result.ms)}{star}"
    elif game.status == Status.WON:
        figures = _points(game.score)
    else:
        figures = gettext("Sarjat {runs}/8, käännetyt kortit {turned}/44").format(**got._asdict())
    picture = got.picture + (" 🏆" if game.status == Status.WON else "")
    address = request.build_absolute_uri(reverse("daily", args=[daily.date, daily.suits]))
    heading = gettext("Spiderpasianssi, päivän jako {daily}").format(daily=daily)
    return "\n".join([heading, picture, figures, address])


@register.filter
def boasted(entry: Entry) -> str:
    return _figures(entry.helps, entry.score)


def _figures(helps: int | None, score: int) -> str:
    if helps is None:
        return _points(score)
    count = ngettext("{count} apu", "{count} apua", helps).format(count=helps)
    return f"{count if helps else gettext('ilman apuja')}, {_points(score)}"


def _points(score: int) -> str:
    return ngettext("{count} piste", "{count} pistettä", score).format(count=score)


@register.filter
def with_own(entries: list[Entry], own: Entry | None) -> list[Entry]:
    """A top list, and under it the reader's row if that is not on it."""
    if not own or any(own.id == each.id for each in entries):
        return entries
    return [*entries, own]


@register.filter
def beats(win: Entry | Row | DailyResult, expert: Expert | None) -> bool:
    return expert is not None and expert.is_beaten_by(win.helps, win.score)


@register.filter
def with_expert(rows: Sequence[Entry | Row], expert: Expert | None) -> list[Entry | Row | Expert]:
    """It comes after the winners who did better."""
    if expert is None:
        return [*rows]
    ahead = list(takewhile(lambda row: row.place and beats(row, expert), rows))
    return [*ahead, expert, *rows[len(ahead) :]]


@register.inclusion_tag("daily/new_day.html")
def new_day() -> dict[str, Any]:
    return {"ms": personal.ms_to_midnight()}
