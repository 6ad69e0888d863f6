"""A daily that has been begun ends under the rule that it began with."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.utils import timezone


def keep_the_old_rule(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("game", "Game").objects.filter(deal=OuterRef("deal"))
    apps.get_model("game", "Daily").objects.filter(Exists(games)).update(counts_helps=False)


def withdraw_ownerless(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("game", "DailyResult").objects
    results.filter(player=None, daily__deal__contested_until__gt=timezone.now()).delete()


class Migration(migrations.Migration):
    dependencies = [("game", "0019_helps")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_the_old_rule, withdraw_ownerless)
    ]
