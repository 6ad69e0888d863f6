"""What a moderator can do to deals, from the list or from a deal's page."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib import messages as flash
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from game.admin.deal_pages import messages
from game.models import Deal, Difficulty
from game.services.deals import curation, recheck

# A slip with "select all" should not retire the bank, or give the worker a week's work.
MOST_AT_ONCE = 500


def _recheck(codes: list[str], *, regrade: bool) -> list[str]:
    recheck.request(codes, regrade=regrade)
    return codes


# Each action's service, and why it may leave a deal as it is.
ACTIONS: dict[str, tuple[Callable[[list[str]], list[str]], str]] = {
    "verify": (partial(_recheck, regrade=False), ""),
    "regrade": (partial(_recheck, regrade=True), ""),
    "easy": (partial(curation.set_grade, grade=Difficulty.EASY), messages.NOT_EASY),
    **{
        grade.value: (partial(curation.set_grade, grade=grade), messages.NEEDS_ROUTE)
        for grade in (Difficulty.MEDIUM, Difficulty.HARD)
    },
    "retire": (curation.retire, messages.NOT_RETIRED),
    "pool": (curation.put_in_pool, messages.NOT_POOLED),
}


def perform(request: HttpRequest, name: str, codes: list[str]) -> None:
    change, reason = ACTIONS[name]
    done = messages.DONE[name]
    with transaction.atomic():
        changed = change(codes)
        log(request, [(code, done) for code in changed])
    if changed:
        flash.success(
            request, messages.CHANGED.format(done=done, deals=messages.deals(len(changed)))
        )
    if skipped := len(codes) - len(changed):
        flash.warning(
            request, messages.SKIPPED.format(deals=messages.deals(skipped), reason=reason)
        )


def for_list(name: str) -> Callable[[Any, HttpRequest, QuerySet[Deal]], None]:
    def action(model_admin: Any, request: HttpRequest, deals: QuerySet[Deal]) -> None:
        codes = list(deals.values_list("code", flat=True)[: MOST_AT_ONCE + 1])
        if len(codes) > MOST_AT_ONCE:
            flash.error(request, messages.TOO_MANY.format(most=MOST_AT_ONCE))
        else:
            perform(request, name, codes)

    action.__name__ = name
    return admin.action(action, permissions=["change"], description=messages.ACTIONS[name])


def log(request: HttpRequest, events: Iterable[tuple[str | None, str]], flag: int = CHANGE) -> None:
    """An event is a deal's code, or none for the whole list, and what was done."""
    kind = ContentType.objects.get_for_model(Deal)
    assert request.user.pk is not None
    LogEntry.objects.bulk_create(
        LogEntry(
            user_id=request.user.pk,
            content_type=kind,
            object_id=code,
            object_repr=code or text,
            action_flag=flag,
            change_message=text,
        )
        for code, text in events
    )
