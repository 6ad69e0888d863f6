"""What `check --deploy` and the dashboard ask of a public site."""

from typing import Any

from django.conf import settings
from django.core import checks


def missing_owner_settings() -> list[str]:
    given = {
        "SPIDER_OWNER_NAME": settings.OWNER_NAME,
        "SPIDER_OWNER_CONTACT": settings.OWNER_CONTACT,
    }
    return [name for name, value in given.items() if not value]


def owner_is_named(**_: Any) -> list[checks.CheckMessage]:
    hint = "The privacy page must say who answers for the players' data, and how to reach them."
    return [
        checks.Warning(f"{name} is not set.", hint=hint, id="game.W001")
        for name in missing_owner_settings()
    ]
