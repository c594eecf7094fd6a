"""Signing up, bringing a guest's games to an account, and deleting one."""

import re
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from games import features
from games.database.prepared import prepared
from games.models import Block, Game, Kind, Match, Player, Status, User
from games.models.match import UNFINISHED
from games.models.names import MAX_NAME_LENGTH, fold
from games.queries.matches import matches_concerning, matches_of
from games.refusals import Reason, require
from games.rules import Mark
from games.services import counting, players
from games.services.matches import close_match, close_matches_of, touch_matches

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
    """Save a new account. A guest becomes its player, and so keeps every game and seat."""
    if guest:
        touch_matches(matches_concerning(guest.pk))
    user.save()
    if guest:
        joining = Player.objects.filter(pk=guest.pk, kind=Kind.GUEST)
        joining.update(user=user, kind=Kind.MEMBER, name=user.username, arrival_key=None)
        counting.count_again(matches_of(guest.pk))
        players.tell_features_of(guest)
    player_of(user)


@transaction.atomic
def adopt_guest(*, user: User, guest: Player) -> dict[int, Mark]:
    """Move a guest's games and seats to an account, except in matches between those two.

    Returns the guest's marks in such matches that are unfinished, by match id, for the browser to keep.
    """
    member = player_of(user)
    touch_matches(matches_concerning(guest.pk) | matches_concerning(member.pk))
    counting.count_again(matches_of(guest.pk))
    between = matches_of(guest.pk) & matches_of(member.pk)
    movable = Match.objects.exclude(pk__in=list(between.values_list("pk", flat=True)))
    for field in ("player_x", "player_o", "creator", "invited"):
        movable.filter(**{field: guest}).update(**{field: member})
    _move_blocks(guest, member)
    for match in member.challenges.filter(creator=member, status=Status.WAITING):
        close_match(match.pk)  # One of the two had challenged the other.
    Player.objects.filter(met_at=guest).update(met_at=member)
    Player.objects.filter(pk=guest.pk).update(arrival_key=None, merged_into=member)
    players.tell_features_of(guest)
    return {
        match.pk: Mark.X if match.player_x_id == guest.pk else Mark.O
        for match in between.filter(status__in=UNFINISHED)
    }


def _move_blocks(guest: Player, member: Player) -> None:
    theirs = Block.objects.filter(Q(by=guest) | Q(blocked=guest))
    pairs = [
        [member.pk if each == guest.pk else each for each in pair] for pair in theirs.values_list("by", "blocked")
    ]
    theirs.delete()
    Block.objects.bulk_create([Block(by_id=a, blocked_id=b) for a, b in pairs if a != b], ignore_conflicts=True)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase a person, with the guests that they were, and leave their opponents' histories whole."""
    # Locked, so that two superusers cannot each delete the other.
    list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update())
    require(not is_last_superuser(user), Reason.LAST_SUPERUSER)
    player = player_of(user)
    selves = Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))
    touch_matches(matches_concerning(player.pk))
    close_matches_of(player)
    _erase_from_logs(user, player, selves)
    counting.note_correction()
    players.tell_features_of(player)
    player.blocks.all().delete()
    for feature in features.installed:
        feature.erase(selves)
    selves.update(name="", kind=Kind.DELETED, user=None, wants_alerts=False)
    if LogEntry.objects.filter(user=user).exists():
        # Deleting the row would take what they did in admin with it.
        blank = User(pk=user.pk, username=f"(deleted {user.pk})", is_active=False)
        blank.set_unusable_password()
        blank.save()
        blank.groups.clear()
        blank.user_permissions.clear()
    else:
        user.delete()


def _erase_from_logs(user: User, player: Player, selves: QuerySet[Player]) -> None:
    about_them = _entries_about(User.objects.filter(pk=user.pk)) | _entries_about(selves)
    # The history also knows the names that they had before a rename.
    names = {user.username, *selves.values_list("name", flat=True), *about_them.values_list("object_repr", flat=True)}
    names.discard("")
    about_them.update(object_repr=ERASED)
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    # Only entries that concern them, or an account named "the" could rewrite the whole history by leaving.
    matches = matches_of(player.pk)
    related = about_them | _entries_about(matches) | _entries_about(Game.objects.filter(match__in=matches))
    # Django writes its own messages as JSON lists of field names. The others are an action and a typed reason.
    for entry in related.exclude(change_message__startswith="[{"):
        action, colon, reason = entry.change_message.partition(": ")
        entry.change_message = action + colon + mention.sub(ERASED, reason)
        entry.save(update_fields=["change_message"])
    for record in (AccessAttempt, AccessFailureLog, AccessLog):
        record.objects.filter(username=fold(user.username)).delete()


def _entries_about(objects: QuerySet[Any]) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(objects.model)
    return LogEntry.objects.filter(content_type=kind, object_id__in=objects.values(text=Cast("pk", TextField())))
