"""The record of changes. A deed is noted on everything that it changes."""

from collections.abc import Iterable

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from game.models import Player


def note(request: HttpRequest, changed: Iterable[Model], what: str) -> None:
    LogEntry.objects.bulk_create(
        LogEntry(
            user_id=str(request.user.pk),
            content_type=ContentType.objects.get_for_model(thing),
            object_id=_id_of(thing),
            object_repr=str(thing),
            action_flag=CHANGE,
            change_message=what,
        )
        for thing in changed
    )


def of(thing: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(thing)
    entries = LogEntry.objects.filter(content_type=kind, object_id=_id_of(thing))
    return entries.select_related("user").order_by("-id")


def _id_of(thing: Model) -> str:
    # A player's key is the hash of their cookie.
    return thing.public_id if isinstance(thing, Player) else str(thing.pk)
