"""Whether the dashboard should warn of the backups."""

import datetime
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone

from game.models import LastBackup

# A day, with room for a late or a slow one.
STALE_HOURS = 30


@dataclass(frozen=True)
class Stale:
    last: datetime.datetime | None
    hours: int = STALE_HOURS


def stale() -> Stale | None:
    """A site that was never backed up is warned only if it is public."""
    last = LastBackup.objects.values_list("at", flat=True).first()
    if last is None:
        return Stale(None) if settings.BEHIND_PROXY else None
    return Stale(last) if timezone.now() - last > datetime.timedelta(hours=STALE_HOURS) else None
