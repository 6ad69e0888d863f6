"""The moderators' notice, for a page that fetches it after loading."""

import hashlib

from django.utils import timezone

from game.models import Notice
from game.models.daily import date_label


def described() -> dict[str, str | int] | None:
    notice = Notice.objects.shown()
    if notice is None:
        return None
    return {
        # A browser remembers which one it has closed. A corrected notice is a new one to it.
        "mark": hashlib.sha256(f"{notice.pk} {notice.text}".encode()).hexdigest()[:12],
        "date": date_label(timezone.localdate(notice.starts_at)),
        "text": notice.wording,
        "language": notice.language,
        "ms_left": round((notice.ends_at - timezone.now()).total_seconds() * 1000),
    }
