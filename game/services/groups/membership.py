"""Founding a group, joining it, one's nickname in it, and leaving.

A change locks the player first, if at all, and then the group.
"""

from contextlib import suppress

from django.db import transaction

from game.models import Membership, PlayerGroup
from game.models.codes import new_code, tidy_code
from game.models.group import NAME_LENGTH, NICKNAME_LENGTH
from game.runtime import limits
from game.runtime.refusal import Refusal
from game.services.enrolment import as_player
from game.services.groups import access, messages, typed
from game.services.players import memberships

MOST_MEMBERS = 200
MOST_GROUPS = 10


def found(player: str, address: str, name: str, nickname: str, wished_id: str) -> PlayerGroup:
    """The form carries the id, so that sending it twice makes one group."""
    name, group_id = typed.tidy(name, NAME_LENGTH), tidy_code(wished_id)
    with limits.spending(limits.GROUPS, address), as_player(player, address):
        if made := PlayerGroup.objects.filter(id=group_id, members__player=player).first():
            return made
        group, is_new = PlayerGroup.objects.get_or_create({"name": name}, id=group_id or new_code())
        if not is_new:
            group = PlayerGroup.objects.create(name=name)
        _add(group, player, nickname)
        return group


def join(player: str, address: str, code: str, nickname: str) -> PlayerGroup:
    with limits.spending(limits.GROUP_JOINS, address), as_player(player, address):
        group, own = access.find(code, player, lock=True)
        access.refuse_closed(group)
        if own is None:
            _add(group, player, nickname)
        return group


@transaction.atomic
def set_nickname(player: str, code: str, nickname: str) -> None:
    own = access.member(code, player, lock=True)
    own.nickname = _free_nickname(own.group, player, nickname)
    own.save(update_fields=["nickname"])


@transaction.atomic
def leave(player: str, code: str) -> None:
    """Also from a closed group. One who has left already has what they asked for."""
    with suppress(Refusal):
        group, _ = access.find(code, player, lock=True)
        memberships.drop(player, [group.id])


def _add(group: PlayerGroup, player: str, nickname: str) -> None:
    if group.members.count() >= MOST_MEMBERS:
        raise Refusal("limit", messages.FULL.format(most=MOST_MEMBERS))
    if Membership.objects.filter(player=player).count() >= MOST_GROUPS:
        raise Refusal("limit", messages.TOO_MANY.format(most=MOST_GROUPS))
    group.members.create(player_id=player, nickname=_free_nickname(group, player, nickname))


def _free_nickname(group: PlayerGroup, player: str, wished: str) -> str:
    nickname = typed.tidy(wished, NICKNAME_LENGTH)
    others = group.members.exclude(player=player).select_related("player")
    if nickname and typed.look(nickname) in {typed.look(other.name) for other in others}:
        raise Refusal("illegal", messages.NICKNAME_TAKEN)
    return nickname
