import unicodedata

from django.apps.registry import Apps
from django.db import migrations

MAX_NAME_LENGTH = 30


def tell_members_apart(apps: Apps, schema_editor: object) -> None:
    """A rename could leave two members with one name. Whoever has it as their username keeps it as it is."""
    members = apps.get_model("games", "Player").objects.filter(kind="member")
    rows = sorted(members.values_list("pk", "name", "user__username", "user"), key=lambda row: (row[1] != row[2], row))
    taken = set()
    for pk, name, _username, user in rows:
        folded = unicodedata.normalize("NFKC", name).casefold()
        if folded in taken:
            suffix = f" ({user})"
            members.filter(pk=pk).update(name=name[: MAX_NAME_LENGTH - len(suffix)] + suffix)
        taken.add(folded)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_totals_and_site_profile")]
    operations = [migrations.RunPython(tell_members_apart, migrations.RunPython.noop)]
