from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0017_give_people_their_browsers")]

    operations = [migrations.RemoveField(model_name="player", name="met_at")]
