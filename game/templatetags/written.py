"""Numbers, dates and times as the reader's language writes them."""

import datetime

from django import template
from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext

from game.models import Difficulty
from game.models.daily import date_label, suits_label

register = template.Library()
register.filter("suits", suits_label)
register.filter("day", date_label, expects_localtime=True)

NOTHING = "–"


@register.filter
def day_of_year(day: datetime.date) -> str:
    return date_format(day, pgettext("the format of a date without its year", "j.n."))


@register.filter
def weekday_and_day(day: datetime.date) -> str:
    return date_format(day, pgettext("the format of a weekday and a date", "D j.n.Y"))


@register.filter
def weekday_and_day_of_year(day: datetime.date) -> str:
    return date_format(
        day, pgettext("the format of a weekday and a date without its year", "D j.n.")
    )


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime.datetime) -> str:
    """As browsers write it, since scripts give times too."""
    return date_format(moment, pgettext("the format of a time of day", "G.i"))


@register.filter
def duration(ms: float | None) -> str:
    if ms is None:
        return NOTHING
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def duration_in_words(ms: float) -> str:
    """For a sentence, where 3:15 could be a time of day."""
    minutes, seconds = divmod(int(ms) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    parts = [
        (hours, gettext("{count} h")),
        (minutes, gettext("{count} min")),
        (seconds, gettext("{count} s")),
    ]
    said = [part for part in parts if part[0]] or parts[-1:]
    return " ".join(unit.format(count=count) for count, unit in said)


@register.filter
def number(value: float | None) -> str:
    """Whole, but for the half that a median can have. Four digits stay together, as in a score."""
    if value is None:
        return NOTHING
    return floatformat(round(value, 1), "-1g" if value >= 10_000 else "-1")


@register.filter
def grade(difficulty: str) -> str:
    return gettext(Difficulty(difficulty).label)


@register.filter
def percent(share: float | None) -> str:
    return NOTHING if share is None else gettext("{share} %").format(share=f"{100 * share:.0f}")


@register.filter
def in_fours(code: str) -> str:
    return " ".join(code[at : at + 4] for at in range(0, len(code), 4))
