from django.apps.registry import Apps
from django.db import migrations, models

HOUR_MS = 3_600_000


def mark_timed_out(apps: Apps, schema_editor: object) -> None:
    """A race's clock never stops, so a game that was given up after the hour ran out of time."""
    games = apps.get_model("game", "Game").objects
    games.filter(kind="race", status="given_up", clock_ms__gte=HOUR_MS).update(cutoff="time")


class Migration(migrations.Migration):
    dependencies = [("game", "0006_groups")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="furthest",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="cutoff",
            field=models.CharField(
                choices=[("time", "Aika loppui"), ("absence", "Jäi kesken")],
                db_default="",
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="deserted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(mark_timed_out, migrations.RunPython.noop),
    ]
