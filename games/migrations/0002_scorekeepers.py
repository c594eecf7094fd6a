from typing import Any

from django.db import migrations

PERMISSIONS = [
    ("game", "view_game", "Can view game"),
    ("game", "correct_game", "Can void, restore and correct games"),
    ("match", "view_match", "Can view match"),
    ("match", "end_match", "Can end a stuck match"),
    ("player", "view_player", "Can view player"),
    ("playerscore", "view_playerscore", "Can view score"),
]


def create_group(apps: Any, schema_editor: Any) -> None:
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Scorekeepers")
    # Django creates permissions only after every migration has run, which is too late for this one.
    for model, codename, name in PERMISSIONS:
        content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label="games", model=model
        )
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type, codename=codename, defaults={"name": name}
        )
        group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [migrations.RunPython(create_group, migrations.RunPython.noop)]
