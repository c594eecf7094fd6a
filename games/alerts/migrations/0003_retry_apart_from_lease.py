from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import F


def keep_back_offs(apps: Apps, schema_editor: object) -> None:
    """A push that had failed was put off by its `due`, which is now only its lease."""
    apps.get_model("alerts", "Push").objects.filter(attempts__gt=0).update(retry_at=F("due"))


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0002_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="push",
            name="retry_at",
            field=models.DateTimeField(help_text="After a failure, it is not sent again before this.", null=True),
        ),
        migrations.RunPython(keep_back_offs, migrations.RunPython.noop),
    ]
