import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0021_puzzles"),
    ]

    operations = [
        migrations.AlterField(
            model_name="dailyresult",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="results",
                to="game.player",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="game.player",
            ),
        ),
        migrations.AddIndex(
            model_name="dailyresult",
            index=models.Index(fields=["player", "daily"], name="own_results"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "deal"], name="game_game_player__d1a731_idx"),
        ),
    ]
