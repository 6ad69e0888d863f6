"""A member's report, and what moderators do about it."""

from django.db import transaction
from django.db.models import QuerySet

from game.models import GroupReport, PlayerGroup
from game.models.group import REASON_LENGTH
from game.runtime import limits
from game.services.groups import access, typed


def report(player: str, address: str, code: str, reason: str) -> None:
    """It takes the place of the member's earlier one, if that is still waiting."""
    reason = typed.tidy(reason, REASON_LENGTH)
    with limits.spending(limits.GROUP_REPORTS, address), transaction.atomic():
        reports = access.member(code, player, lock=True).group.reports
        reports.filter(player=player, handled=False).delete()
        reports.create(player_id=player, reason=reason)


def reported() -> QuerySet[PlayerGroup]:
    waiting = GroupReport.objects.filter(handled=False).values("group")
    return PlayerGroup.objects.filter(id__in=waiting)


def dismiss_reports(group: PlayerGroup) -> bool:
    return bool(group.reports.filter(handled=False).update(handled=True))


def set_closed(group: PlayerGroup, closed: bool) -> bool:
    """Whether anything changed."""
    changed = PlayerGroup.objects.filter(id=group.id).exclude(closed=closed).update(closed=closed)
    if closed:
        dismiss_reports(group)
    return bool(changed)
