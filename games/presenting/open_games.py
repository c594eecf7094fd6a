"""The list called "Open games"."""

from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from games.models import Match
from games.services.actor import Actor
from games.services.strangers import is_hosted_by


def render_open_games(
    invitations: list[Match], following: str, viewer: Actor | None, *, is_filtered: bool = False
) -> str:
    rows = [
        {
            "match": match,
            "is_own": viewer and is_hosted_by(match, viewer),
            "hosts": _disguised([match.creator_id, *match.lent_seats]),
        }
        for match in invitations
    ]
    return render_to_string("home/open_games.html", {"rows": rows, "following": following, "is_filtered": is_filtered})


def as_host(viewer: Actor) -> str:
    """Return the words that a row's `hosts` would have one of if it were this viewer's own."""
    return _disguised([*viewer.people, *viewer.devices])


def _disguised(players_and_devices: Iterable[int | str]) -> str:
    """Turn ids and names into words that can be compared, and give nothing else away."""
    digests = (salted_hmac("open games", repr(each), algorithm="sha256") for each in players_and_devices)
    return " ".join(digest.hexdigest()[:16] for digest in digests)
