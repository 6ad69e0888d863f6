"""The dailies' calendar, which follows the clocks of Helsinki."""

import datetime
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("Europe/Helsinki")
# A game begun before midnight can still be ranked for this long after it.
GRACE = datetime.timedelta(hours=2)


def midnight(day: datetime.date) -> datetime.datetime:
    """When the day begins. In UTC, where adding hours ignores clock changes."""
    return datetime.datetime.combine(day, datetime.time(), ZONE).astimezone(datetime.UTC)


def end_of(day: datetime.date) -> datetime.datetime:
    return midnight(day + datetime.timedelta(days=1))


def close_of(day: datetime.date) -> datetime.datetime:
    return end_of(day) + GRACE
