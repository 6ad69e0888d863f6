"""The moderators' group, its rights, and the record of their logins."""

from datetime import timedelta
from typing import Any

from axes.models import AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone
from django_otp import devices_for_user

LOGINS_KEPT_FOR = timedelta(days=90)
GROUP = "Valvojat"
RIGHTS = (
    *("view_deal", "add_deal", "change_deal"),
    *("view_game", "view_race"),
    *("view_daily", "change_daily"),
    *("view_dailyresult", "change_dailyresult"),
    *("view_player", "change_player"),
    *("view_playergroup", "change_playergroup"),
    *("view_puzzle", "change_puzzle"),
    *("view_notice", "add_notice", "change_notice", "delete_notice"),
)


def keep_group_current(using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    """Runs after every migration, so a release can both add rights and take them away."""
    # Django's own receiver comes later, as `auth` is installed after this app.
    create_permissions(using=using, **signal)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP)
    rights = Permission.objects.filter(content_type__app_label="game", codename__in=RIGHTS)
    group.permissions.set(rights.using(using))


def refuse_lookalike(name: str) -> None:
    """The record of changes could not tell "maija" from "Maija"."""
    names = set(User.objects.values_list("username", flat=True))
    if name not in names and name.casefold() in {taken.casefold() for taken in names}:
        raise ValidationError(User._meta.get_field("username").error_messages["unique"], "unique")


def sign_out(user: User) -> None:
    for session in Session.objects.all():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()


def drop_credentials(user: User) -> None:
    """This also ends their logins, which are tied to the password."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    for device in list(devices_for_user(user, confirmed=None)):
        device.delete()


@transaction.atomic
def close(user: User) -> None:
    """In place of deleting, which would take their lines out of the record of changes."""
    drop_credentials(user)
    user.first_name = user.last_name = user.email = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.save()
    user.groups.clear()
    user.user_permissions.clear()


def forget_old_logins() -> None:
    AccessLog.objects.filter(attempt_time__lt=timezone.now() - LOGINS_KEPT_FOR).delete()
