"""A seat on another device used to be noted in that device's session, where its owner could not take it back."""

import secrets
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations


def lend_seats(apps: Any, schema_editor: Any) -> None:
    matches, store = apps.get_model("games", "Match").objects, SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        try:
            data = signing.loads(session.session_data, salt=store.key_salt)
        except signing.BadSignature:
            continue
        if "seats" not in data:
            continue
        device = data["members_device" if "_auth_user_id" in data else "device"] = secrets.token_hex(8)
        for match_id, mark in data.pop("seats").items():
            match = matches.filter(pk=match_id).first()
            while match:
                match.lent_seats[device] = mark
                match.save(update_fields=["lent_seats"])
                match = match.rematch
        session.session_data = store.encode(data)
        session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("games", "0004_shared_computers"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(lend_seats, migrations.RunPython.noop)]
