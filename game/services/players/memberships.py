"""A player's groups, when the player leaves, is merged, is forgotten or asks for a copy."""

from collections.abc import Collection
from typing import Any

from game.models import GroupReport, Membership, Player, PlayerGroup


def drop(player: str, group_ids: Collection[str]) -> None:
    """The groups must be locked. One goes with its last member."""
    Membership.objects.filter(player=player, group__in=group_ids).delete()
    PlayerGroup.objects.filter(id__in=group_ids, members=None).delete()


def forget(player: str) -> None:
    drop(player, _lock_groups(player))


def merge(own: Player, into: Player) -> None:
    """Where both are members, the older membership stays, and with it any founder's powers."""
    _lock_groups(own.key, into.key)
    kept: dict[str, Membership] = {}
    for membership in Membership.objects.filter(player__in=(own, into)):
        older = kept.setdefault(membership.group_id, membership)
        if older is not membership:
            older.nickname = older.nickname or membership.nickname
            older.save(update_fields=["nickname"])
            membership.delete()
    own.memberships.update(player=into)
    own.group_reports.update(player=into)


def described(player: Player) -> dict[str, Any]:
    """For the download. It leaves out the invitations, and the other members."""
    reports = GroupReport.objects.filter(player=player)
    return {
        "groups": list(player.memberships.values("group", "group__name", "nickname", "joined_at")),
        "group_reports": list(reports.values("group", "reason", "created_at", "handled")),
    }


def _lock_groups(*players: str) -> list[str]:
    """Players before groups, and each in one order, so that nobody can deadlock."""
    list(Player.objects.filter(key__in=players).order_by("key").select_for_update(no_key=True))
    ids = Membership.objects.filter(player__in=players).values("group")
    groups = PlayerGroup.objects.filter(id__in=ids).order_by("id").select_for_update()
    return list(groups.values_list("id", flat=True))
