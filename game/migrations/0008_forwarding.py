import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_race_endings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Forwarding",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("sealed_token", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forwardings",
                        to="game.player",
                    ),
                ),
            ],
        ),
    ]
