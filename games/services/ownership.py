"""Everything that a person owns: asking whether there is any, merging it into another's, and erasing it."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games import features
from games.belongings import Belonging
from games.models import Block, Kind, Match, Player, Status
from games.queries.matches import matches_between, matches_concerning, matches_of
from games.services import blocks, counting, players
from games.services.matches import close_match, close_matches_of, touch_matches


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
    references = ["games.Tally.player", "games.Tally.opponent", "games.Ranking.player", "games.RankingDue.player_id"]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        counting.note_correction()  # The rows follow the matches, once those are counted again.

    def erase(self, selves: QuerySet[Player]) -> None:
        counting.note_correction()  # The rows stay, for what opponents have earned.


class Blocks(Belonging):
    references = ["games.Block.by", "games.Block.blocked"]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        theirs = Block.objects.filter(Q(by=guest) | Q(blocked=guest))
        pairs = [
            [into.pk if each == guest.pk else each for each in pair] for pair in theirs.values_list("by", "blocked")
        ]
        theirs.delete()
        moved = [Block(by_id=by, blocked_id=blocked) for by, blocked in pairs if by != blocked]
        Block.objects.bulk_create(moved, ignore_conflicts=True)
        blocks.enforce_blocks(into)

    def erase(self, selves: QuerySet[Player]) -> None:
        Block.objects.filter(by__in=selves).delete()  # Those against them still cover their browser.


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
    return [*added, Matches(), Totals(), Blocks(), FormerSelves()]


def selves_of(player: Player) -> QuerySet[Player]:
    """Return a player, and the guests that were merged into them."""
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))


def owns_anything(player: Player) -> bool:
    return any(belonging.is_owned_by(player) for belonging in all_belongings() if belonging.would_be_missed)


@transaction.atomic
def merge(*, guest: Player, into: Player) -> None:
    """Give all that a guest owns to an account, or to another guest, and forget the guest."""
    for belonging in all_belongings():
        belonging.merge(guest, into)
    players.tell_features_of(into)


def erase(player: Player) -> None:
    """Erase a person, with the guests that they were. Call it within a transaction."""
    for belonging in all_belongings():
        belonging.erase(selves_of(player))
    players.tell_features_of(player)
