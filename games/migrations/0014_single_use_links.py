from django.apps.registry import Apps
from django.db import migrations, models


def keep_seat_links(apps: Apps, schema_editor: object) -> None:
    links = apps.get_model("games", "SingleUseLink").objects
    seat_links = apps.get_model("games", "SeatLink").objects  # type: ignore[misc]  # This migration deletes it.
    for old in seat_links.all():
        purpose = f"seat {old.mark}"
        links.create(token_hash=old.token_hash, purpose=purpose, target_id=old.match_id, expires_at=old.expires_at)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_match_source"),
    ]

    operations = [
        migrations.CreateModel(
            name="SingleUseLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("purpose", models.CharField(help_text="What kind of thing it gives.", max_length=20)),
                ("target_id", models.BigIntegerField(db_index=True, help_text="Which one: for a seat, its match.")),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        # Going back drops them, since each lasts only minutes.
        migrations.RunPython(keep_seat_links, migrations.RunPython.noop),
        migrations.DeleteModel(name="SeatLink"),
    ]
