"""Everything that a person owns: merging it into another's, letting go of it, and erasing it."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games import features
from games.belongings import Belonging
from games.models import Block, Kind, Match, Mode, Player, Status
from games.models.match import UNFINISHED
from games.queries.matches import matches_between, matches_concerning, matches_of
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.services import blocks, counting, personas, players, transitions
from games.services.actor import Actor
from games.services.commit import change, touch_matches
from games.services.matches import close_match, close_matches_of


class Matches(Belonging):
    references = ["games.Match.player_x", "games.Match.player_o", "games.Match.creator", "games.Match.invited"]

    def merge(self, guest: Player, into: Player) -> None:
        """Move every match but those between the two, since nobody can play themselves."""
        touch_matches(matches_concerning(guest.pk) | matches_concerning(into.pk))
        counting.count_again(matches_of(guest.pk))
        between = list(matches_between(guest.pk, [into.pk]).values_list("pk", flat=True))
        movable = Match.objects.exclude(pk__in=between)
        for field in ("player_x", "player_o", "creator", "invited"):
            movable.filter(**{field: guest}).update(**{field: into})
        for match in into.challenges.filter(creator=into, status=Status.WAITING):
            close_match(match.pk)  # One of the two had challenged the other.

    def erase(self, selves: QuerySet[Player]) -> None:
        for player in selves:
            touch_matches(matches_concerning(player.pk))
            close_matches_of(player)
        Match.objects.filter(player_x__in=selves).update(alias_x="")
        Match.objects.filter(player_o__in=selves).update(alias_o="")


class Totals(Belonging):
    references = [
        *("games.Tally.player", "games.Tally.opponent", "games.RatedResult.first", "games.RatedResult.second"),
        *("games.Ranking.player", "games.RatingChange.player"),
    ]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        """Leave the rows, which are made afresh from the matches that move."""

    def erase(self, selves: QuerySet[Player]) -> None:
        counting.note_correction()  # The rows stay, for what opponents have earned.


class Blocks(Belonging):
    references = ["games.Block.by", "games.Block.blocked"]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        """Move a guest's blocks, less those between the two and those that the other has already."""
        for field, other in (("by", "blocked"), ("blocked", "by")):
            theirs = Block.objects.filter(**{field: guest})
            doubles = Block.objects.filter(**{field: into}).values(other)
            theirs.filter(Q(**{other: into}) | Q(**{f"{other}__in": doubles})).delete()
            theirs.update(**{field: into})
        blocks.enforce_blocks(into)

    def erase(self, selves: QuerySet[Player]) -> None:
        Block.objects.filter(by__in=selves).delete()  # Those against them still cover their browser.


class Personas(Belonging):
    references = ["games.Player.holder"]

    def merge(self, guest: Player, into: Player) -> None:
        """Do nothing, since only a member holds any."""

    def erase(self, selves: QuerySet[Player]) -> None:
        """Let go of them. Their names are not the member's to erase, but whoever gave them out."""
        for persona in Player.objects.filter(holder__in=selves):
            personas.give_to_member(persona, None)


class FormerSelves(Belonging):
    references = ["games.Player.merged_into"]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        selves_of(guest).update(merged_into=into, is_forgotten=True, arrival_key=None)

    def erase(self, selves: QuerySet[Player]) -> None:
        selves.update(name="", kind=Kind.DELETED, user=None, wants_alerts=False)


def all_belongings() -> list[Belonging]:
    """Return every kind, in the order of applying. Features go first, since they lock their rows before games."""
    added = [belonging for feature in features.installed for belonging in feature.belongings]
    return [*added, Matches(), Totals(), Blocks(), Personas(), FormerSelves()]


def selves_of(player: Player) -> QuerySet[Player]:
    """Return a player, and the guests that were merged into them."""
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))


def owns_anything(player: Player) -> bool:
    return any(belonging.is_owned_by(player) for belonging in all_belongings() if belonging.would_be_missed)


@transaction.atomic
def merge(*, guest: Player, into: Player) -> None:
    """Give all that a guest owns to an account, or to another guest, and forget the guest."""
    players.lock_people_at(guest.browser)
    both = Player.objects.filter(Q(pk=guest.pk, kind=Kind.GUEST) | Q(pk=into.pk), is_forgotten=False)
    require(both.count() == 2, Reason.NOT_ON_THIS_DEVICE)
    for belonging in all_belongings():
        belonging.merge(guest, into)
    players.tell_features_of(into)


@transaction.atomic
def forget(guest: Player) -> None:
    """Have a browser let go of a guest. Their challenges and series end, unless another device has their seat.

    A running game stays on its clock as its match's last, or this would be a way out of a lost one.
    """

    def stop_waiting(snapshot: Snapshot) -> Snapshot:
        match = snapshot.match
        is_lent = any(map(match.is_lent, Actor(guest.pk).marks_in(snapshot)))
        if is_lent or match.mode != Mode.ONLINE or not match.allows.permits("end"):
            return snapshot
        is_open_invitation = match.status == Status.WAITING and not snapshot.is_challenge
        return snapshot if is_open_invitation else transitions.wind_up(snapshot)

    unfinished = matches_concerning(guest.pk).filter(status__in=UNFINISHED)
    for match_id in unfinished.order_by("pk").values_list("pk", flat=True):
        change(match_id, stop_waiting)
    Player.objects.filter(pk=guest.pk, kind=Kind.GUEST).update(is_forgotten=True, arrival_key=None)


def erase_all(selves: QuerySet[Player]) -> None:
    """Erase these players: a person with the guests that they were, or personas. Call it within a transaction."""
    for belonging in all_belongings():
        belonging.erase(selves)
    for player in selves.filter(merged_into=None):
        players.tell_features_of(player)
