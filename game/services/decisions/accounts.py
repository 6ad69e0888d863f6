"""Moderators' accounts. No password, key or login in a backup is ever trusted."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import Max
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from game.services import staff
from game.services.decisions.present import Present, Row

_USER = (
    *("username", "password", "is_active", "is_staff", "is_superuser"),
    *("first_name", "last_name", "email", "date_joined", "last_login"),
)
_APP = ("name", "key", "step", "t0", "digits", "tolerance", "drift", "last_t")
_LINE = ("action_time", "object_id", "object_repr", "action_flag", "change_message")


def lock_all() -> list[str]:
    """Returns the names of those who could log in."""
    for model in (Session, AccessAttempt):
        model._default_manager.all().delete()
    users = list(User.objects.order_by("username"))
    names = [user.username for user in users if user.is_active and user.has_usable_password()]
    for user in users:
        staff.drop_credentials(user)
    return names


def carry(present: Present) -> list[str]:
    """From any site, since these are what opens it now. Returns the names that it settled."""
    groups = Group.objects.exclude(name=staff.GROUP)
    for row in list(present.rows(groups, "id", "name")):
        group, _ = Group.objects.get_or_create(name=row["name"])
        group.permissions.set(_rights(present, group=row["id"]))
    names = [
        _carry_account(present, row) for row in list(present.rows(User.objects.all(), "id", *_USER))
    ]
    for user in User.objects.exclude(username__in=names):
        if present.has_held(user.date_joined):
            staff.close(user)
            names.append(user.username)
    return names


def carry_log(present: Present) -> None:
    last = LogEntry.objects.aggregate(last=Max("action_time"))["last"]
    lines = LogEntry.objects.filter(**{"action_time__gt": last} if last else {}).order_by("id")
    users = dict(User.objects.values_list("username", "id"))
    kinds = {kind.natural_key(): kind for kind in ContentType.objects.all()}
    named = ("user__username", "content_type__app_label", "content_type__model")
    for row in list(present.rows(lines, *_LINE, *named)):
        user, app, model = map(row.pop, named)
        kind = kinds.get((app, model))
        # A number that the backup has not reached will be given to something else.
        if not _is_lasting(kind, row["object_id"]):
            row["object_id"] = None
        if user in users:
            LogEntry.objects.create(**row, user_id=users[user], content_type=kind)


def _is_lasting(kind: ContentType | None, object_id: str | None) -> bool:
    model = kind.model_class() if kind else None
    if model is None or not model._meta.auto_field:
        return True
    return model._default_manager.filter(pk=object_id).exists()


def _carry_account(present: Present, row: Row) -> str:
    own = row.pop("id")
    user, _ = User.objects.update_or_create(username=row["username"], defaults=row)
    groups = [group["name"] for group in present.rows(Group.objects.filter(user=own), "name")]
    user.groups.set(Group.objects.filter(name__in=groups))
    user.user_permissions.set(_rights(present, user=own))
    for app in present.rows(TOTPDevice.objects.filter(user=own, confirmed=True), *_APP):
        TOTPDevice.objects.create(user=user, **app)
    for old in list(present.rows(StaticDevice.objects.filter(user=own), "id", "name")):
        device = StaticDevice.objects.create(user=user, name=old["name"])
        unused = StaticToken.objects.filter(device=old["id"]).order_by("id")
        for code in present.rows(unused, "token"):
            device.token_set.create(**code)
    return user.username


def _rights(present: Present, **holder: int) -> list[Permission]:
    rights = present.rows(
        Permission.objects.filter(**holder), "content_type__app_label", "codename"
    )
    return [same for right in rights for same in Permission.objects.filter(**right)]
