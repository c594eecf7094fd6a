from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0002_scorekeepers")]

    operations = [
        migrations.AlterModelTable("Pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "ClockStamp"),
    ]
