"""The topics that the core's own pages follow, apart from those in score_topics.py."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from games.live import subjects
from games.live.topics import Rendering, Topic, Value, digest
from games.models import Game, GameReview, Match, SiteProfile
from games.presenting.announcement import render_announcement
from games.presenting.open_games import render_open_games
from games.queries.inbox import open_versions
from games.services.actor import Actor
from games.services.strangers import open_invitations


@dataclass(frozen=True)
class Announcement(Topic):
    """What the operator says at the top of every page."""

    kind = "announcement"
    check_seconds = 2

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        text = SiteProfile.objects.values_list("announcement", flat=True).first() or ""
        return {topic: Rendering(digest(text), partial(topic.render, text)) for topic in topics}

    def render(self, text: str) -> str:
        return render_announcement(text, self.following(Value(digest(text))))


@dataclass(frozen=True)
class Review(Topic):
    """A finished game's result and review."""

    kind = "review"
    check_seconds = 2

    game_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        games = Game.objects.with_players().in_bulk([topic.game_id for topic in topics])
        stored = GameReview.objects.only("due").in_bulk(games)
        return {cls(pk): cls.value_of(game, stored.get(pk)) for pk, game in games.items()}

    @staticmethod
    def value_of(game: Game, stored: GameReview | None) -> Value:
        match = game.match
        players = [(player.name, player.kind) for player in (match.player_x, match.player_o) if player]
        result = digest([game.winner, game.ending, game.voided, players, match.alias_x, match.alias_o, match.ruling])
        if stored is None:
            return Value(f"{result} none")
        return Value(f"{result} due" if stored.due else f"{result} done")

    def subjects(self) -> Collection[str]:
        return [subjects.review(self.game_id), subjects.CORRECTIONS]


@dataclass(frozen=True)
class Inbox(Topic):
    """The open matches that one browser has a part in."""

    kind = "inbox"
    check_seconds = 20

    people: str
    """Their ids, with spaces between."""
    devices: str
    """Likewise, the names under which it has seats lent to it."""
    except_match: int = 0
    """A match's own page leaves that match out, or each move would make it fetch the count."""

    @classmethod
    def of(cls, actor: Actor, except_match: int = 0) -> Self:
        return cls(" ".join(map(str, sorted(actor.people))), " ".join(actor.devices), except_match)

    @property
    def player_ids(self) -> list[int]:
        return list(map(int, self.people.split()))

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        return {topic: cls.value_of(versions) for topic, versions in cls.open_matches(topics).items()}

    @classmethod
    def open_matches(cls, topics: Collection[Self]) -> dict[Self, dict[int, int]]:
        """Return, for each topic, the version of each of its matches by id."""
        player_ids = {player_id for topic in topics for player_id in topic.player_ids}
        found = open_versions(player_ids, {device for topic in topics for device in topic.devices.split()})
        matches: dict[Self, dict[int, int]] = {topic: {} for topic in topics}
        for topic, versions in matches.items():
            for player_id in topic.player_ids:
                versions |= found.by_player[player_id]
            for device in topic.devices.split():
                versions |= found.by_device[device]
            versions.pop(topic.except_match, None)
        return matches

    @staticmethod
    def value_of(versions: dict[int, int]) -> Value:
        return Value(digest(sorted(versions.items())))

    def subjects(self) -> Collection[str]:
        return [*map(subjects.player, self.player_ids), *map(subjects.device, self.devices.split())]

    def ignored_match(self) -> int | None:
        return self.except_match


@dataclass(frozen=True)
class OpenGames(Topic):
    """The invitations that anyone may take. It has no subjects, since a host also drops out of it by going quiet."""

    kind = "open-games"
    check_seconds = 1

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        invitations = open_invitations()
        return {topic: Rendering(cls._stamp(invitations), partial(topic.render, invitations)) for topic in topics}

    def render(self, invitations: list[Match], viewer: Actor | None = None) -> str:
        """Return the list's HTML. Without a viewer it is the same for everyone, and a page marks its own rows."""
        return render_open_games(invitations, self.following(Value(self._stamp(invitations))), viewer)

    @staticmethod
    def _stamp(invitations: list[Match]) -> str:
        hosts = [(match.creator_id, match.creator.name, match.creator.kind) for match in invitations]
        return digest([hosts, [(match.code, sorted(match.lent_seats)) for match in invitations]])


@dataclass(frozen=True)
class OpenGamesLessBlocked(OpenGames):
    """The same list, for a viewer from whom some hosts are hidden. Their page fetches it for itself."""

    kind = "open-games-less-blocked"

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        return dict.fromkeys(topics, Value(cls._stamp(open_invitations())))

    def render_without(self, hidden: Collection[int], viewer: Actor) -> str:
        invitations = open_invitations()
        following = self.following(Value(self._stamp(invitations)))
        shown = [match for match in invitations if match.creator_id not in hidden]
        return render_open_games(shown, following, viewer, is_filtered=True)
