"""What players have decided about themselves and their groups, and moderators about them."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from game.models import (
    DailyResult,
    Erasure,
    Forwarding,
    GroupReport,
    Membership,
    Player,
    PlayerGroup,
    Transfer,
)
from game.models.erasure import owner_mark
from game.runtime.refusal import Refusal
from game.services.advice import assisted
from game.services.decisions.present import Present
from game.services.players import merging, own_data

_OWN = ("name", "hidden", "shared")


def erase(marks: Mapping[str, datetime]) -> None:
    Erasure.objects.bulk_create(
        [Erasure(mark, at) for mark, at in marks.items()], ignore_conflicts=True
    )
    for key in list(Player.objects.values_list("key", flat=True)):
        if owner_mark(key) in marks:
            own_data.erase(key)


def spend_transfers() -> None:
    Transfer.objects.all().delete()


def carry_merges(present: Present) -> None:
    """Or the games would be left under a token that no browser holds any more."""
    rows = list(present.rows(Forwarding.objects.all(), "key", "player_id", "encrypted_token", "at"))
    for row in rows:
        own = Player.objects.filter(key=row["key"]).first()
        if own and not Forwarding.objects.filter(key=row["player_id"]).exists():
            into = Player.objects.filter(key=row["player_id"])
            later = present.rows(into, "key", "public_id", "created_at", "seen_at", *_OWN)
            Player.objects.bulk_create([Player(**each) for each in later], ignore_conflicts=True)
            try:
                with transaction.atomic():
                    merging.merge(own, into.get())
                    assisted.spread_marks(row["player_id"])
            except Refusal:
                # The backup has them in one race, so they stay two.
                continue
    for row in rows:
        found = Player.objects.filter(key__in=(row["key"], row["player_id"]))
        if [player.key for player in found] == [row["player_id"]]:
            Forwarding.objects.get_or_create(key=row["key"], defaults=row)


def carry_hiding(present: Present) -> None:
    players, results = Player.objects.all(), DailyResult.objects.all()
    present.copy(players, players, "key", *_OWN)
    present.copy(results, results, "game", "hidden")
    results.filter(player__hidden=True).update(hidden=True)


def carry_groups(present: Present) -> None:
    groups, members = PlayerGroup.objects.all(), Membership.objects.all()
    present.copy(groups, groups, "id", "secret", "name", "closed")
    reports = GroupReport.objects.all()
    present.copy(reports, reports, "created_at", "handled")
    now = list(present.rows(members, "group_id", "player_id", "joined_at", "nickname"))
    staying = {(row["group_id"], row["player_id"], row["joined_at"]) for row in now}
    for member in list(members.all()):
        is_gone = (member.group_id, member.player_id, member.joined_at) not in staying
        if is_gone and present.has_held(member.joined_at):
            member.delete()
    for row in now:
        group, player = row.pop("group_id"), row.pop("player_id")
        if groups.filter(id=group).exists() and Player.objects.filter(key=player).exists():
            members.update_or_create(group_id=group, player_id=player, defaults=row)
    groups.filter(members=None).delete()
