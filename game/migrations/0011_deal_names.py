from typing import Any

from django.db import migrations, models

_IMPORTED = "Tuotu tiedostosta nimellä "


def name_imported_deals(apps: Any, editor: Any) -> None:
    """Until now only the admin's log has kept the names."""
    log = apps.get_model("admin", "LogEntry").objects.filter(change_message__startswith=_IMPORTED)
    deals = apps.get_model("game", "Deal").objects
    for code, message in log.values_list("object_id", "change_message"):
        deals.filter(code=code).update(name=message.removeprefix(_IMPORTED))


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0010_last_backup"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="name",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.RunPython(name_imported_deals, migrations.RunPython.noop),
    ]
