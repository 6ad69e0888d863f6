from django.db import migrations, models


class Migration(migrations.Migration):
    """The column keeps its name, since a restore may read a database that is not migrated."""

    dependencies = [("game", "0015_find_practice_and_endings")]

    operations = [
        operation
        for model in ("forwarding", "transfer")
        for operation in (
            migrations.AlterField(
                model, "sealed_token", models.TextField(db_column="sealed_token")
            ),
            migrations.RenameField(model, "sealed_token", "encrypted_token"),
        )
    ]
