"""Guests, second players on one screen, computers, and names."""

import random
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games import features
from games.models import Kind, Match, Mode, Player
from games.models.names import fold
from games.queries.matches import matches_concerning
from games.services.matches import touch_matches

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


def friendly_name(*, unlike: str = "") -> str:
    return random.choice([name for name in map(str, FRIENDLY_NAMES) if name != unlike])


def is_made_up(name: str) -> bool:
    return name in _friendly_names_in_every_language()


@cache
def _friendly_names_in_every_language() -> set[str]:
    names: set[str] = set()
    for language, _own_name in settings.LANGUAGES:
        with translation.override(language):
            names.update(map(str, FRIENDLY_NAMES))
    return names


def create_guest(*, name: str, arrival_key: str) -> Player:
    """Make a guest, or return the one just made for a request whose reply this browser never took in."""
    expired = Q(created_at__lt=timezone.now() - REPEAT_WINDOW) | ~Q(kind=Kind.GUEST)
    Player.objects.filter(expired, arrival_key=arrival_key).update(arrival_key=None)
    return Player.objects.get_or_create(arrival_key=arrival_key, defaults={"name": name or friendly_name()})[0]


def known_at_screen(*, owner: Player, name: str, other_than: Player | None = None) -> Player | None:
    """Return who goes by a name, in any letter case: a browser's own player, or someone who played on its screen."""
    shared = Match.objects.filter(creator=owner, mode=Mode.SAME_SCREEN)
    seated = Q(pk__in=shared.values("player_x")) | Q(pk__in=shared.values("player_o"))
    everyone = [owner, *Player.objects.filter(seated | Q(met_at=owner), kind=Kind.GUEST).order_by("pk")]
    return next((each for each in everyone if each != other_than and fold(each.name) == fold(name)), None)


def screen_players(*, owner: Player, names: tuple[str, str]) -> tuple[Player, Player]:
    """Return two people at one screen. The same name is the same player in either place, so a record builds up."""
    name = names[0] or owner.name
    one = known_at_screen(owner=owner, name=name) or Player.objects.create(name=name)
    name = names[1] or friendly_name(unlike=name)
    return one, known_at_screen(owner=owner, name=name, other_than=one) or Player.objects.create(name=name)


def take_name(*, guest: Player, name: str) -> Player:
    """Rename a guest. But on a browser that people are known to share, another name is another person."""
    is_shared = Match.objects.filter(creator=guest, mode=Mode.SAME_SCREEN).exists()
    if is_shared and fold(name) != fold(guest.name):
        return known_at_screen(owner=guest, name=name) or Player.objects.create(name=name, met_at=guest)
    rename(player=guest, name=name)
    return guest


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
