from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every review used to show the solver's verdict, and so counted as the coach."""
    reviews = apps.get_model("game", "Review").objects.using(schema_editor.connection.alias)
    reviews.update(revealed=True)
    reviews.filter(stage="done").update(solved=True)
    reviews.filter(game__status__in=("won", "given_up")).update(final=True)
    # One that was under way is asked for again when its page is opened.
    reviews.exclude(stage="done").update(stage="failed")


class Migration(migrations.Migration):
    dependencies = [("game", "0017_skill_and_luck")]

    operations = [migrations.RunPython(keep, migrations.RunPython.noop)]
