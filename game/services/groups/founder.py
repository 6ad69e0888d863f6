"""What only a group's oldest member may do."""

from django.db import transaction

from game.models import PlayerGroup
from game.models.codes import new_code
from game.models.group import NAME_LENGTH
from game.runtime.refusal import Refusal
from game.services.groups import access, messages, typed


@transaction.atomic
def rename(player: str, code: str, name: str) -> None:
    group = access.founder(code, player).group
    group.name = typed.tidy(name, NAME_LENGTH)
    if not group.name:
        raise Refusal("illegal", messages.NO_NAME)
    group.save(update_fields=["name"])


@transaction.atomic
def remove(player: str, code: str, mark: str, *, renewing: bool) -> None:
    """Without a new link, the one removed can join again."""
    group = access.founder(code, player).group
    member = next((m for m in group.members.exclude(player=player) if m.mark == mark), None)
    if member is None:
        raise Refusal("illegal", messages.NO_MEMBER)
    member.delete()
    if renewing:
        _renew(group)


@transaction.atomic
def renew_link(player: str, code: str) -> None:
    _renew(access.founder(code, player).group)


@transaction.atomic
def delete(player: str, code: str) -> None:
    access.founder(code, player).group.delete()


def _renew(group: PlayerGroup) -> None:
    group.secret = new_code()
    group.save(update_fields=["secret"])
