from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0011_deal_names")]

    operations = [
        migrations.RenameModel("Review", "Recheck"),
        migrations.RenameModel("Analysis", "Review"),
    ]
