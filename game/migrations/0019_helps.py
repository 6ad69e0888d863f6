from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0018_keep_released_reviews"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="dailyresult",
            name="ranking",
        ),
        migrations.AddField(
            model_name="daily",
            name="counts_helps",
            field=models.BooleanField(db_default=True, default=True, editable=False),
        ),
        migrations.AddField(
            model_name="dailyresult",
            name="helps",
            field=models.PositiveIntegerField(db_default=0, default=0, verbose_name="avut"),
        ),
        migrations.AddField(
            model_name="game",
            name="hints_elsewhere",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="reach_at_close",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="seen_elsewhere",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddIndex(
            model_name="dailyresult",
            index=models.Index(
                fields=["daily", "helps", "-score", "ms", "id", "hidden", "flawless"],
                name="ranking",
            ),
        ),
    ]
