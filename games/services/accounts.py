"""Signing up, changing a password, and deleting an account."""

import re
from contextlib import suppress
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from axes.utils import reset as lift_sign_in_lock
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext

from games import database
from games.database.prepared import prepared
from games.models import Game, Kind, Match, Player, User
from games.models.names import MAX_NAME_LENGTH, fold
from games.queries.matches import matches_concerning, matches_of
from games.refusals import Reason, require
from games.services import counting, ownership, players, seats
from games.services.commit import touch_matches

ERASED = "(deleted)"


def player_of(user: User) -> Player:
    """Return an account's player. One made by createsuperuser or in admin gets it now."""
    if player := _player_of.first(user.pk):
        return player
    return Player.objects.get_or_create(user=user, defaults={"kind": Kind.MEMBER, "name": _public_name(user)})[0]


@prepared
def _player_of(user_id: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id)


def _public_name(user: User) -> str:
    """Return the username, changed if it is too long or, having come by the command line, is another's name."""
    name = user.username[:MAX_NAME_LENGTH]
    suffix = f" ({user.pk})"
    is_taken = User.objects.is_name_taken(name, other_than=user.pk)
    return name[: MAX_NAME_LENGTH - len(suffix)] + suffix if is_taken else name


def follow_username(user: User) -> None:
    players.rename(player=player_of(user), name=_public_name(user))
    counting.note_correction()


def is_last_superuser(user: User) -> bool:
    able = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return list(able.values_list("pk", flat=True)[:2]) == [user.pk]


@transaction.atomic
def sign_up(*, user: User, guest: Player | None) -> None:
    """Save a new account. A guest becomes its player, and so keeps all that they own."""
    if guest:
        players.lock_people_at(guest.browser)
        touch_matches(matches_concerning(guest.pk))
    user.save()
    if guest:
        joining = Player.objects.filter(pk=guest.pk, kind=Kind.GUEST, is_forgotten=False)
        joining.update(user=user, kind=Kind.MEMBER, name=user.username, arrival_key=None)
        counting.count_again(matches_of(guest.pk))
        players.tell_features_of(guest)
    player_of(user)


def note_told_of_accounts(guest: Player) -> None:
    """Note that a guest was told what an account adds. Rather than keep their page waiting, they are told again."""
    with suppress(*database.OUTAGE_ERRORS), database.without_waiting_for_the_lock():
        Player.objects.filter(pk=guest.pk).update(knows_of_accounts=True)


class FollowNewPassword:
    """A password validator that refuses nothing. It is how Django tells of a new password, wherever that was set."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return gettext("A new password ends the seats that were lent to other devices.")

    def password_changed(self, password: str, user: User) -> None:
        lift_sign_in_lock(username=fold(user.username))
        if player := _player_of.first(user.pk):
            seats.take_every_seat_back(player)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase a person, with the guests that they were, and leave their opponents' histories whole."""
    # Locked, so that two superusers cannot each delete the other.
    list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update())
    require(not is_last_superuser(user), Reason.LAST_SUPERUSER)
    selves = ownership.selves_of(player_of(user))
    erase_from_history(selves)
    for record in (AccessAttempt, AccessFailureLog, AccessLog):
        record.objects.filter(username=fold(user.username)).delete()
    ownership.erase_all(selves)
    if LogEntry.objects.filter(user=user).exists():
        # Deleting the row would take what they did in admin with it.
        blank = User(pk=user.pk, username=f"(deleted {user.pk})", is_active=False)
        blank.set_unusable_password()
        blank.save()
        blank.groups.clear()
        blank.user_permissions.clear()
    else:
        user.delete()


def erase_from_history(selves: QuerySet[Player]) -> None:
    """Take these players' names, and any account's of theirs, out of admin's history. Call it before erasing them."""
    account = User.objects.filter(player__in=selves)
    about_them = _entries_about(account) | _entries_about(selves)
    # The history also knows the names that they had before a rename.
    names = {*account.values_list("username", flat=True), *selves.values_list("name", flat=True)}
    names.update(about_them.values_list("object_repr", flat=True))
    names.discard("")
    about_them.update(object_repr=ERASED)
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    # Only entries that concern them, or an account named "the" could rewrite the whole history by leaving.
    matches = Match.objects.filter(Q(player_x__in=selves) | Q(player_o__in=selves))
    related = about_them | _entries_about(matches) | _entries_about(Game.objects.filter(match__in=matches))
    # Django writes its own messages as JSON lists of field names. The others are an action and a typed reason.
    for entry in related.exclude(change_message__startswith="[{"):
        action, colon, reason = entry.change_message.partition(": ")
        entry.change_message = action + colon + mention.sub(ERASED, reason)
        entry.save(update_fields=["change_message"])


def _entries_about(objects: QuerySet[Any]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(objects.model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=objects.values(text=Cast("pk", TextField())))
