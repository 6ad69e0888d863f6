"""A moderator's second login factor: an authenticator app, and backup codes that work once."""

import re
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_otp.models import Device
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

BACKUP_CODES = 10
# How long an enrolment may take, and how long its secrets stay on the page.
ENROLMENT = timedelta(minutes=15)


class TooSoon(Exception):
    """Each wrong code in a row doubles the wait before the next may be tried."""


def is_on(user: User) -> bool:
    return bool(TOTPDevice.objects.filter(user=user, confirmed=True).exists())


def pending(user: User) -> TOTPDevice | None:
    fresh = timezone.now() - ENROLMENT
    return TOTPDevice.objects.filter(user=user, confirmed=False, created_at__gt=fresh).first()


@transaction.atomic
def begin(user: User) -> None:
    """Asking again keeps the key, which the phone may have read already."""
    _lock(user)
    if not is_on(user) and not pending(user):
        turn_off(user)
        TOTPDevice.objects.create(user=user, name="app", confirmed=False)


@transaction.atomic
def confirm(user: User, typed: str) -> Device | None:
    """Turns the factor on, if the code shows that the app has the key. Raises `TooSoon`."""
    _lock(user)
    app = _accepting(pending(user), _code(typed))
    if app:
        app.confirmed = True
        app.save()
        StaticDevice.objects.create(user=user, name="backup codes")
        renew_backup_codes(user)
    return app


@transaction.atomic
def verify(user: User, typed: str) -> Device | None:
    """Uses up the app's code or a backup code. Raises `TooSoon`."""
    _lock(user)
    code = _code(typed)
    kind = TOTPDevice if re.fullmatch(r"[0-9]{6}", code) else StaticDevice
    return _accepting(kind.objects.filter(user=user, confirmed=True).first(), code)


def backup_codes(user: User) -> list[str]:
    unused = StaticToken.objects.filter(device__user=user).order_by("id")
    return list(unused.values_list("token", flat=True))


@transaction.atomic
def renew_backup_codes(user: User) -> None:
    _lock(user)
    # The device stays, since a login with a backup code lasts only as long as it does.
    for device in StaticDevice.objects.filter(user=user):
        device.token_set.all().delete()
        StaticToken.objects.bulk_create(
            StaticToken(device=device, token=StaticToken.random_token())
            for _ in range(BACKUP_CODES)
        )


@transaction.atomic
def turn_off(user: User) -> None:
    _lock(user)
    TOTPDevice.objects.filter(user=user).delete()
    StaticDevice.objects.filter(user=user).delete()


def _lock(user: User) -> None:
    """Two requests at once must not both spend one code, or each make a key."""
    User.objects.select_for_update().get(pk=user.pk)


def _code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).lower()


def _accepting(device: Device | None, code: str) -> Device | None:
    if device and not device.verify_is_allowed()[0]:
        raise TooSoon
    return device if device and device.verify_token(code) else None
