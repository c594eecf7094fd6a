"""A browser used to hold one guest. Others at its screen were known only by the matches that they played there."""

from collections import defaultdict
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations
from django.db.models import CharField, Exists, OuterRef, Q, Value
from django.db.models.functions import Cast, Concat


def browser_of(player_id: int) -> str:
    return f"of player {player_id}"


def give_people_their_browsers(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    players.update(browser=Concat(Value("of player "), Cast("pk", CharField())))
    others = others_by_owner(apps)
    for owner, theirs in others.items():
        for other in theirs:
            players.filter(pk=other, kind="guest").update(browser=browser_of(owner))

    sessions, are_all_read = read_sessions(apps)
    for session, data in sessions:
        if "_auth_user_id" in data:
            settle_member(apps, session, data)
    held = {data["player"] for _, data in sessions if "player" in data}
    players.exclude(merged_into=None).update(is_forgotten=True)
    if are_all_read:  # Or else the missing sessions may come back with their SECRET_KEY.
        forget_those_not_held(apps, held)
    end_loans_to_their_own_browser(apps, [data for _, data in sessions])


def others_by_owner(apps: Any) -> dict[int, set[int]]:
    """Return who has played at each player's screen."""
    others = defaultdict(set)
    on_one_screen = apps.get_model("games", "Match").objects.filter(mode="screen")
    for owner, *seated in on_one_screen.values_list("creator", "player_x", "player_o").distinct():
        others[owner].update(seated)
    met = apps.get_model("games", "Player").objects.exclude(met_at=None)
    for owner, other in met.values_list("met_at", "pk"):
        others[owner].add(other)
    return others


def read_sessions(apps: Any) -> tuple[list[tuple[Any, dict[str, Any]]], bool]:
    """Return the sessions with their data, the last to be used first, and whether every one could be read."""
    stored = list(apps.get_model("sessions", "Session").objects.order_by("-expire_date"))
    sessions = []
    for session in stored:
        try:
            sessions.append((session, signing.loads(session.session_data, salt=SessionStore().key_salt)))
        except signing.BadSignature:
            continue
    return sessions, len(sessions) == len(stored)


def settle_member(apps: Any, session: Any, data: dict[str, Any]) -> None:
    """Move those who have played at a member's screen to this browser, unless they have one already."""
    players = apps.get_model("games", "Player").objects
    member = players.filter(user=data["_auth_user_id"]).first()
    if member is None or member.browser != browser_of(member.pk):
        return
    guest = players.filter(pk=data.get("player"), kind="guest").first()
    data["browser"] = guest.browser if guest else f"of member {member.pk}"
    players.filter(browser=member.browser).update(browser=data["browser"])
    session.session_data = SessionStore().encode(data)
    session.save(update_fields=["session_data"])


def forget_those_not_held(apps: Any, held: set[int]) -> None:
    """Mark the guests whose browser has started afresh, or whose session has run out."""
    players = apps.get_model("games", "Player").objects
    rows = list(players.values_list("pk", "kind", "browser"))
    in_use = {browser for pk, kind, browser in rows if pk in held or kind == "member"}
    for browser in {browser for _, kind, browser in rows if kind == "guest"} - in_use:
        players.filter(browser=browser, kind="guest").update(is_forgotten=True)


def end_loans_to_their_own_browser(apps: Any, sessions: list[dict[str, Any]]) -> None:
    """A browser no longer needs a loan to play for its own people, except while someone is signed in there."""
    in_use_by_members = {data.get("members_device") for data in sessions}
    browsers = {data["device"]: browser_of(data["player"]) for data in sessions if {"device", "player"} <= data.keys()}
    lent = apps.get_model("games", "Match").objects.exclude(lent_seats={}).select_related("player_x", "player_o")
    for match in lent:
        seated = {"X": match.player_x, "O": match.player_o}
        for device, mark in list(match.lent_seats.items()):
            player = seated[mark]
            is_held = player and player.kind == "guest" and not player.is_forgotten
            if is_held and player.browser == browsers.get(device) and device not in in_use_by_members:
                del match.lent_seats[device]
                match.save(update_fields=["lent_seats"])


def end_blocked_matches_after_their_game(apps: Any, schema_editor: Any) -> None:
    x, o = OuterRef("player_x"), OuterRef("player_o")
    blocks = apps.get_model("games", "Block").objects.filter(Q(by=x, blocked=o) | Q(by=o, blocked=x))
    playing = apps.get_model("games", "Match").objects.filter(status="playing", mode="online")
    playing.exclude(source="tournament").filter(Exists(blocks)).update(ends_after_game=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0016_people_on_a_browser"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(give_people_their_browsers, migrations.RunPython.noop),
        migrations.RunPython(end_blocked_matches_after_their_game, migrations.RunPython.noop),
    ]
