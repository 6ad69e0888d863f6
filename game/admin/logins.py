"""What django-axes counts failed logins by."""

from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessLog
from django.http import HttpRequest

from game.runtime import limits

Credentials = dict[str, Any] | None

_PRIVATE_PREFIX = 0xFD << 120
_LONGEST_NAME = 150


def address(request: HttpRequest) -> str:
    """The disguise, shaped as a private IPv6 address because that is what the column takes."""
    disguise = limits.disguise(request.META.get("REMOTE_ADDR", ""))
    return str(IPv6Address(_PRIVATE_PREFIX | int(disguise, 16)))


def user_name(request: HttpRequest, credentials: Credentials) -> str:
    # The login form passes on a name of any length, and the column does not take one.
    return str((credentials or {}).get("username", ""))[:_LONGEST_NAME]


def counted_by(request: HttpRequest, credentials: Credentials) -> list[str | list[str]]:
    """Strangers' guesses lock a name everywhere but where its owner has logged in before."""
    known = AccessLog.objects.filter(
        username=user_name(request, credentials), ip_address=address(request)
    )
    return [["username", "ip_address"]] if known.exists() else ["username", "ip_address"]
