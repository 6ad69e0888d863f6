"""The moderators' group and its rights."""

from typing import Any

from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS

GROUP = "Valvojat"
RIGHTS = (
    *("view_deal", "add_deal", "change_deal", "delete_deal"),
    *("view_game", "view_race"),
    *("view_daily", "change_daily"),
    *("view_dailyresult", "change_dailyresult"),
    *("view_player", "change_player"),
)


def keep_group_current(using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    """Runs after every migration, so a release can both add rights and take them away."""
    # Django's own receiver comes later, as `auth` is installed after this app.
    create_permissions(using=using, **signal)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP)
    rights = Permission.objects.filter(content_type__app_label="game", codename__in=RIGHTS)
    group.permissions.set(rights.using(using))
