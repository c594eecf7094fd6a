"""Gives every player a browser, worked out from sessions and from who has played at whose screen."""

from collections import defaultdict
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations
from django.db.models import CharField, Exists, F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat

BATCH = 500
Sessions = dict[str, dict[str, Any]]


def browser_of(player_id: int) -> str:
    return f"of player {player_id}"


def give_people_their_browsers(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("games", "Player").objects
    players.update(browser=Concat(Value("of player "), Cast("pk", CharField())))
    # Someone else at a screen was known by the guest or member who had started their matches.
    on_one_screen = apps.get_model("games", "Match").objects.filter(mode="screen")
    shared = on_one_screen.filter(Q(player_x=OuterRef("pk")) | Q(player_o=OuterRef("pk")))
    owner = Coalesce(F("met_at"), Subquery(shared.order_by("pk").values("creator")[:1]), F("pk"))
    players.filter(kind="guest").update(browser=Concat(Value("of player "), Cast(owner, CharField())))
    players.exclude(merged_into=None).update(is_forgotten=True)

    sessions = read_sessions(apps)
    settle_members(apps, sessions)
    # Otherwise some were signed with another SECRET_KEY, which may yet be put back.
    if len(sessions) == apps.get_model("sessions", "Session").objects.count():
        forget_those_not_held(apps, sessions)
    settle_loans(apps, sessions)


def read_sessions(apps: Any) -> Sessions:
    """Return the data of those that can be read, by key."""
    sessions = {}
    salt = SessionStore().key_salt
    for key, signed in apps.get_model("sessions", "Session").objects.values_list("pk", "session_data").iterator():
        try:
            sessions[key] = signing.loads(signed, salt=salt)
        except signing.BadSignature:
            continue
    return sessions


def settle_members(apps: Any, sessions: Sessions) -> None:
    """Move each member's second players to the browser where they played, if the member's sessions show which."""
    players = apps.get_model("games", "Player").objects
    by_user: dict[int, Sessions] = defaultdict(dict)
    for key, data in sessions.items():
        if "_auth_user_id" in data:
            by_user[int(data["_auth_user_id"])][key] = data
    others = players.filter(kind="guest", browser=OuterRef("browser"))
    for member in players.filter(Exists(others), kind="member"):
        theirs = players.filter(browser=member.browser)
        home = home_session(by_user[member.user_id], set(theirs.exclude(pk=member.pk).values_list("name", flat=True)))
        if home is None:
            continue
        data = sessions[home]
        data["browser"] = browser_of(data["player"]) if "player" in data else f"of member {member.pk}"
        theirs.update(browser=data["browser"])
        apps.get_model("sessions", "Session").objects.filter(pk=home).update(session_data=SessionStore().encode(data))


def home_session(theirs: Sessions, names: set[str]) -> str | None:
    """Return the key of the session that remembers one of these second players, or of a member's only private one."""
    for key, data in theirs.items():
        if data.get("options", {}).get("partner") in names:
            return key
    return next((key for key, data in theirs.items() if len(theirs) == 1 and "player" not in data), None)


def forget_those_not_held(apps: Any, sessions: Sessions) -> None:
    """Mark the guests whose browser has started afresh, or whose session has run out."""
    players = apps.get_model("games", "Player").objects
    held = {data["player"] for data in sessions.values() if "player" in data}
    rows = list(players.values_list("pk", "kind", "browser"))
    in_use = {browser for pk, kind, browser in rows if pk in held or kind == "member"}
    gone = [pk for pk, kind, browser in rows if kind == "guest" and browser not in in_use]
    for start in range(0, len(gone), BATCH):
        players.filter(pk__in=gone[start : start + BATCH]).update(is_forgotten=True)


def settle_loans(apps: Any, sessions: Sessions) -> None:
    """Drop the loans by which a browser played for its own people, unless someone is signed in there."""
    in_use_by_members = {data.get("members_device") for data in sessions.values()}
    browsers = {
        data["device"]: browser_of(data["player"])
        for data in sessions.values()
        if "player" in data and "device" in data and data["device"] not in in_use_by_members
    }
    lent = apps.get_model("games", "Match").objects.exclude(lent_seats={}).select_related("player_x", "player_o")
    for match in lent:
        seated = {"X": match.player_x, "O": match.player_o}
        loans = {
            device: mark
            for device, mark in match.lent_seats.items()
            if not is_held(seated[mark], browsers.get(device))
        }
        if match.mode == "screen" and match.player_o.kind == "member":
            loans = dict.fromkeys(loans, "O")  # They were all for X, which no longer opens a member's side.
        if loans != match.lent_seats:
            match.lent_seats = loans
            match.save(update_fields=["lent_seats"])


def is_held(player: Any, browser: str | None) -> bool:
    return player is not None and (player.kind, player.is_forgotten, player.browser) == ("guest", False, browser)


def enforce_blocks(apps: Any, schema_editor: Any) -> None:
    """Have the blocks that exist do what a new one does: cover a browser, withdraw offers, and end a series."""
    blocks = apps.get_model("games", "Block").objects
    blocks.update(
        browser=Subquery(apps.get_model("games", "Player").objects.filter(pk=OuterRef("blocked")).values("browser"))
    )
    matches = apps.get_model("games", "Match").objects.filter(mode="online").exclude(source="tournament")
    games = apps.get_model("games", "Game").objects
    for pair in blocks.values_list("by", "blocked"):
        between = matches.filter(player_x__in=pair, player_o__in=pair)
        games.filter(match__in=between).exclude(offer_by="").update(
            offer_kind="", offer_by="", offer_token=0, offer_board=""
        )
        running = games.filter(match__in=between, ending="").values("match")
        between.filter(status="playing", pk__in=running).update(ends_after_game=True)
        between.filter(status="playing", ends_after_game=False).update(status="finished")
        challenges = matches.filter(status="waiting", creator__in=pair, invited__in=pair)
        games.filter(match__in=challenges).update(ending="unscored", deadline=None, finished_at=F("active_at"))
        challenges.update(status="cancelled")


class Migration(migrations.Migration):
    dependencies = [("games", "0016_people_on_a_browser"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(give_people_their_browsers, migrations.RunPython.noop),
        migrations.RunPython(enforce_blocks, migrations.RunPython.noop),
    ]
