"""Amends a backup that is about to become the site's database."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from game.models import Erasure, Membership, Notice, Player, Restore
from game.services.backups import deletions
from game.services.decisions import accounts, deals, players, puzzles
from game.services.decisions.present import Present, Unknown, origin
from game.store import rows

_TIMES = (
    (Player, "seen_at"),
    (Membership, "joined_at"),
    (User, "date_joined"),
    (LogEntry, "action_time"),
    (Restore, "at"),
)
_NOTICE = ("text", "text_sv", "text_en", "starts_at", "ends_at")


def keep(file: Path, alias: str | None) -> list[str]:
    """The default database is the backup, and `alias` the present one. Returns what to tell."""
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic():
        backup_at = _last_activity()
        present = Present(alias, backup_at)
        marks = _deletions(present, {settings.BACKUP_DIR, file.parent})
        players.erase(marks)
        players.spend_transfers()
        locked, reserve = accounts.lock_all(), deals.open_reserve()
        with suppress(Unknown), transaction.atomic():
            settled = accounts.carry(present)
            locked = [name for name in locked if name not in settled]
        steps: list[Callable[[Present], None]] = [
            lambda present: deals.carry(present, reserve),
            players.carry_merges,
            players.carry_hiding,
            players.carry_groups,
            puzzles.carry,
            lambda present: _carry_notices(present, backup_at),
            accounts.carry_log,
        ]
        taken = [present.is_later and _take(step, present) for step in steps]
        Restore.objects.create(backup_at=backup_at, at=timezone.now(), blind=not all(taken))
        rows.mark_restored()
    return _report(len(marks), locked, knows_all=all(taken))


def _take(step: Callable[[Present], None], present: Present) -> bool:
    """Damage to one table does not cost the decisions in the others."""
    try:
        with transaction.atomic():
            step(present)
    except Unknown:
        return False
    return True


def _last_activity() -> datetime:
    """The backup's time as its rows tell it, since a file's name is easily lost."""
    times = (model._default_manager.aggregate(last=Max(name))["last"] for model, name in _TIMES)
    return max([origin(), *filter(None, times)])


def _deletions(present: Present, folders: Iterable[Path]) -> dict[str, datetime]:
    marks = {mark: at for folder in folders for mark, at in deletions.read(folder).items()}
    with suppress(Unknown):
        for row in present.rows(Erasure.objects.all(), "mark", "at"):
            marks[row["mark"]] = row["at"]
    deletions.add(settings.BACKUP_DIR, marks)
    return marks


def _carry_notices(present: Present, backup_at: datetime) -> None:
    if present.has_held(backup_at):
        now = {row.pop("id"): row for row in present.rows(Notice.objects.all(), "id", *_NOTICE)}
        Notice.objects.exclude(id__in=now).delete()
        for number, row in sorted(now.items()):
            if not Notice.objects.filter(id=number).update(**row):
                Notice.objects.create(**row)


def _report(deleted: int, locked: list[str], *, knows_all: bool) -> list[str]:
    told = [f"Deletions on record, all of which hold: {deleted}. Every moderator is signed out."]
    if not knows_all:
        told.append(
            "The old database could not tell what else was decided after the backup. Ask the"
            " moderators to look over hidden results, retired deals, coming dailies and groups."
        )
    if locked:
        told.append(
            f"Locked, because their present passwords are not known: {', '.join(locked)}.\n"
            "For each who is still a moderator, run `spiderpasianssi changepassword NAME`."
            " They must then set up their second factor again."
        )
    return told
