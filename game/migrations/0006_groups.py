import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models.codes


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_analysis"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayerGroup",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=game.models.codes.new_code,
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                        verbose_name="tunniste",
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=game.models.codes.new_code, editable=False, max_length=8
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40, verbose_name="nimi")),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="perustettu"
                    ),
                ),
                ("closed", models.BooleanField(default=False, verbose_name="suljettu")),
                ("races", models.ManyToManyField(related_name="+", to="game.race")),
            ],
            options={
                "verbose_name": "porukka",
                "verbose_name_plural": "porukat",
            },
        ),
        migrations.CreateModel(
            name="GroupReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("handled", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="group_reports",
                        to="game.player",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="game.playergroup",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(blank=True, max_length=30)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="game.player",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="game.playergroup",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("group", "player"), name="member_once")
                ],
            },
        ),
    ]
