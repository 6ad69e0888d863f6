"""Who may see a group. Every page and every change begins here."""

from django.db.models import Count, QuerySet
from django.utils.crypto import constant_time_compare

from game.models import Membership, PlayerGroup
from game.models.codes import CODE_LENGTH, tidy_code
from game.runtime.refusal import Refusal
from game.services.groups import messages


def find(
    typed: str, player: str | None, *, lock: bool = False
) -> tuple[PlayerGroup, Membership | None]:
    """A stranger needs the current link. A member's old one goes on working."""
    code = tidy_code(typed, 2 * CODE_LENGTH)
    groups = PlayerGroup.objects.select_for_update() if lock else PlayerGroup.objects.all()
    if group := groups.filter(id=code[:CODE_LENGTH]).first():
        own = group.members.select_related("player").filter(player=player or "").first()
        if own or constant_time_compare(code, group.code):
            return group, own
    raise Refusal("not_found", messages.NO_GROUP)


def member(typed: str, player: str | None, *, lock: bool = False) -> Membership:
    group, own = find(typed, player, lock=lock)
    if own is None:
        raise Refusal("not_found", messages.NO_GROUP)
    refuse_closed(group)
    return own


def founder(typed: str, player: str | None) -> Membership:
    """Locks the group, so call it in a transaction."""
    own = member(typed, player, lock=True)
    if own != own.group.members.first():
        raise Refusal("illegal", messages.NOT_FOUNDER)
    return own


def refuse_closed(group: PlayerGroup) -> None:
    if group.closed:
        raise Refusal("illegal", messages.CLOSED)


def groups_of(player: str | None) -> QuerySet[PlayerGroup]:
    """Each with its `size`."""
    own = Membership.objects.filter(player=player or "").values("group")
    groups = PlayerGroup.objects.filter(id__in=own).annotate(size=Count("members"))
    return groups.order_by("created_at", "id")
