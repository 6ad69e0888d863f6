"""What only a group's oldest member may do."""

from django.db import transaction

from game.models import PlayerGroup
from game.models.codes import new_code
from game.models.group import NAME_LENGTH
from game.services.groups import access, typed


@transaction.atomic
def rename(player: str, code: str, name: str) -> None:
    group = access.founder(code, player).group
    group.name = typed.tidy(name, NAME_LENGTH)
    group.save(update_fields=["name"])


@transaction.atomic
def remove(player: str, code: str, member_id: int, *, renewing: bool) -> None:
    """Without a new link, the one removed can join again."""
    group = access.founder(code, player).group
    removed, _ = group.members.filter(id=member_id).exclude(player=player).delete()
    if removed and renewing:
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
