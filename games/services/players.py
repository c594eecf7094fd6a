"""Guests, computers, and names."""

import random
from collections.abc import Collection
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games import database, features
from games.models import Block, Kind, Player
from games.models.player import new_browser_name
from games.queries.matches import matches_concerning
from games.services.commit import touch_matches

REPEAT_WINDOW = timedelta(minutes=10)
FRIENDLY_NAMES = (
    _("Brave Badger"),
    _("Bright Heron"),
    _("Calm Otter"),
    _("Clever Fox"),
    _("Curious Owl"),
    _("Gentle Panda"),
    _("Happy Hedgehog"),
    _("Jolly Puffin"),
    _("Lucky Hare"),
    _("Merry Robin"),
    _("Nimble Lynx"),
    _("Sunny Koala"),
)


def friendly_name(*, unlike: Collection[str] = ()) -> str:
    names = list(map(str, FRIENDLY_NAMES))
    return random.choice([name for name in names if name not in unlike] or names)


def is_made_up(name: str) -> bool:
    return name in _friendly_names_in_every_language()


@cache
def _friendly_names_in_every_language() -> set[str]:
    names: set[str] = set()
    for language, _own_name in settings.LANGUAGES:
        with translation.override(language):
            names.update(map(str, FRIENDLY_NAMES))
    return names


def create_first_guest(*, name: str, arrival_key: str) -> Player:
    """Make a new browser's guest, or return the one just made for a request whose reply it never took in."""
    expired = Q(created_at__lt=timezone.now() - REPEAT_WINDOW) | ~Q(kind=Kind.GUEST)
    Player.objects.filter(expired, arrival_key=arrival_key).update(arrival_key=None)
    return Player.objects.get_or_create(arrival_key=arrival_key, defaults={"name": name or friendly_name()})[0]


def lock_people_at(browser: str) -> None:
    """Have one browser's guests sign up and be merged one at a time, until the transaction ends."""
    database.lock_by_name(f"people at {browser}")


@transaction.atomic
def rename_browser(name: str) -> str:
    """Give a browser a new name, and return it. Blocks still cover it, and a copy of its old session holds nobody."""
    new_name = new_browser_name()
    Player.objects.filter(browser=name).update(browser=new_name)
    Block.objects.filter(browser=name).update(browser=new_name)
    return new_name


def computer_player(level: str) -> Player:
    return Player.objects.get_or_create(kind=Kind.COMPUTER, level=level)[0]


def rename(*, player: Player, name: str) -> None:
    if name == player.name:
        return
    with transaction.atomic():
        touch_matches(matches_concerning(player.pk))
        player.name = name
        player.save(update_fields=["name"])
        tell_features_of(player)


def tell_features_of(player: Player) -> None:
    """Have the features follow a change to a player. It waits for the commit, since they take locks of their own."""

    def tell() -> None:
        for feature in features.installed:
            feature.follow_player(player)

    transaction.on_commit(tell, robust=True)
