"""A match at one version, as an immutable value. Services judge it, and pages are rendered from it."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from games.models import Ending, Kind, Level, Mode, Status, Terms
from games.models.game import NO_RESULT
from games.models.moves import read_position
from games.models.player import shown_name, shown_tag
from games.models.ruling import QUICKER, Ruling, TimeUsed
from games.models.terms import SLOW_TURN_SECONDS
from games.rules import Mark, Position, Score
from games.sources import Allowances, Source, all_sources


class Seat(NamedTuple):
    """A player, as stored. Like the rest of a snapshot it holds no translated text, so every viewer can share it."""

    player_id: int
    name: str
    """The one that they go by in this match."""
    kind: str
    level: str
    suspended: bool
    wants_alerts: bool = False

    def __str__(self) -> str:
        return shown_name(self.kind, self.name)

    @property
    def tag(self) -> str:
        return shown_tag(self.kind, self.level)


class MatchState(NamedTuple):
    id: int
    code: str
    mode: str
    status: str
    creator_id: int
    rematch_code: str
    ended_by: str
    source_name: str
    source_key: str
    is_clock_stopped: bool
    ends_after_game: bool
    given_moves: int | None
    seconds_to_arrive: int
    moved_to: str
    ruling: Ruling | None
    lent_seats: tuple[tuple[str, str], ...]
    """Other devices that may play, each with its mark."""
    terms: Terms

    @property
    def source(self) -> Source:
        return all_sources()[self.source_name]

    @property
    def allows(self) -> Allowances:
        return all_sources()[self.source_name].allows

    @property
    def is_practice(self) -> bool:
        return self.given_moves is not None

    def is_lent(self, mark: Mark) -> bool:
        return any(lent == mark for _, lent in self.lent_seats)

    @property
    def is_appointment(self) -> bool:
        """Whether both players must come to each game as it begins, as in a live tournament."""
        return 0 < self.seconds_to_arrive < SLOW_TURN_SECONDS


class GameState(NamedTuple):
    """The fields are Game's columns."""

    id: int
    number: int
    first: str
    moves: str = ""
    winner: str = ""
    ending: str = ""
    voided: bool = False
    offer_kind: str = ""
    offer_by: str = ""
    offer_token: int = 0
    offer_board: str = ""
    declined: str = ""
    follows_tie: bool = False
    losses_before: int = 0
    was_helped: bool = False
    version: int = 1
    turn_token: int = 1
    time_lead: int = 0
    time_total: int = 0
    unseen_by: str = ""
    ending_unseen_by: str = ""
    timed_out: str = ""
    deadline: datetime | None = None


class Snapshot(NamedTuple):
    match: MatchState
    game: GameState
    x: Seat | None
    o: Seat | None
    earlier_games: Score
    other_matches: Score
    """What these two scored against each other elsewhere, by the marks they hold here."""
    invited: Seat | None = None
    """For a challenge, the only player who may take the free seat."""

    @property
    def version(self) -> int:
        return self.game.version

    @property
    def position(self) -> Position:
        return read_position(self.match.terms, self.game.first, self.game.moves)

    @property
    def is_running(self) -> bool:
        """Whether a move can be played."""
        return self.match.status == Status.PLAYING and not self.game.ending

    @property
    def is_between_games(self) -> bool:
        return self.match.status == Status.PLAYING and bool(self.game.ending)

    @property
    def is_challenge(self) -> bool:
        return self.match.status == Status.WAITING and self.invited is not None

    @property
    def host_mark(self) -> Mark:
        """The mark of whoever is waiting, until someone has joined."""
        return Mark.X if self.x else Mark.O

    @property
    def people(self) -> list[Seat]:
        """Everyone whom the match concerns: its players, and anyone who is challenged to it."""
        return [seat for seat in (self.x, self.o, self.invited) if seat]

    @property
    def wants_alerts(self) -> bool:
        """Whether anyone may want to be told of a change while they are away."""
        if self.match.mode != Mode.ONLINE:
            return False
        # A device that a seat is lent to may have asked.
        return bool(self.match.lent_seats) or any(seat.wants_alerts for seat in self.people)

    @property
    def mover(self) -> Mark | None:
        """Whose move it is, if anyone's."""
        return self.position.turn if self.is_running and not self.match.is_clock_stopped else None

    @property
    def both_have_moved(self) -> bool:
        return self.has_moved(Mark.X) and self.has_moved(Mark.O)

    @property
    def is_in_untimed_opening(self) -> bool:
        """Whether a clock would wait. In game 1 a friend may not be there yet; for a later one, both have asked."""
        return self.match.allows.untimed_opening and self.game.number == 1 and not self.both_have_moved

    @property
    def awaited(self) -> str:
        """The marks of those whom the clock waits for, since they have yet to have this game's board in view.

        For an appointment it waits for both. Elsewhere it waits only for whoever is to move.
        """
        unseen_by = self.game.unseen_by
        if not (unseen_by and self.is_running):
            return ""
        if self.match.is_appointment:
            return unseen_by
        return self.position.turn if self.position.turn in unseen_by else ""

    @property
    def must_report(self) -> str:
        """The marks of those who should say when they have the match in view.

        They have yet to see that its game has begun, or that one was lost on time.
        """
        game = self.game
        return (game.unseen_by if game.unseen_by and self.mover else "") + game.ending_unseen_by

    @property
    def computer(self) -> Mark | None:
        """The computer's mark, in someone's own match against it. In an online match it is a player like any other."""
        if self.match.mode != Mode.COMPUTER:
            return None
        return Mark.X if self.x and self.x.kind == Kind.COMPUTER else Mark.O

    @property
    def level(self) -> Level | None:
        """The level of that computer."""
        seat = self.seat(self.computer) if self.computer else None
        return Level(seat.level) if seat else None

    @property
    def losses_to_computer(self) -> int:
        """How often its opponent has lost to that computer on this board since last winning, this game included."""
        if not (self.computer and self.winner):
            return self.game.losses_before
        return self.game.losses_before + 1 if self.winner is self.computer else 0

    @property
    def has_computer(self) -> bool:
        return bool((self.x and self.x.level) or (self.o and self.o.level))

    @property
    def has_program(self) -> bool:
        return any(seat.kind == Kind.PROGRAM for seat in self.people)

    @property
    def is_computers_turn(self) -> bool:
        return self.has_computer and bool((mover := self.mover) and (seat := self.seat(mover)) and seat.level)

    @property
    def winner(self) -> Mark | None:
        return Mark(self.game.winner) if self.game.winner else None

    @property
    def score(self) -> Score:
        if self.game.voided or self.game.ending in NO_RESULT or self.match.is_practice:
            return self.earlier_games
        return self.earlier_games.after(self.winner)

    @property
    def time_used(self) -> TimeUsed:
        """In this match, where its source counts that."""
        return TimeUsed.of(lead=self.game.time_lead, total=self.game.time_total)

    @property
    def ruling(self) -> Ruling | None:
        """The result that stands in place of the score's, if there is one."""
        ruling = self.match.ruling
        if ruling is None or ruling.outcome != QUICKER:
            return ruling
        if self.games_left or self.score.leader or not self.score.games:
            return None
        time_used = ruling.time_used.plus(self.time_used)
        return Ruling(time_used.quicker.value, time_used=time_used)

    @property
    def is_tied(self) -> bool:
        return self.game.ending not in NO_RESULT and not self.game.winner

    @property
    def was_left(self) -> bool:
        return self.game.ending == Ending.UNSCORED

    @property
    def games_left(self) -> int:
        """How many of the planned games have no result yet."""
        planned = self.match.terms.games_planned
        played = self.game.number - 1 if self.game.ending in NO_RESULT else self.game.number
        return planned - played if planned else 0

    def has_moved(self, mark: Mark) -> bool:
        """Return whether a mark has played in this game. The moves that a practice game began with are nobody's."""
        return self.position.has_moved(mark, since=self.match.given_moves or 0)

    def seat(self, mark: Mark) -> Seat | None:
        return self.x if mark is Mark.X else self.o

    def with_game(self, **changes: Any) -> "Snapshot":
        return self._replace(game=self.game._replace(**changes))

    def with_match(self, **changes: Any) -> "Snapshot":
        return self._replace(match=self.match._replace(**changes))

    def with_status(self, status: Status) -> "Snapshot":
        return self.with_match(status=status.value)

    def to_data(self) -> list[Any]:
        """Return it as plain sequences, which any channel layer can carry."""
        *game, deadline = self.game
        return [self.match, [*game, deadline and deadline.timestamp()], *self[2:]]

    @classmethod
    def from_data(cls, data: list[Any]) -> "Snapshot":
        (*match, ruling, lent_seats, terms), (*game, deadline), x, o, earlier_games, other_matches, invited = data
        return cls(
            MatchState._make([*match, Ruling.from_data(ruling), tuple(map(tuple, lent_seats)), Terms._make(terms)]),
            GameState._make([*game, deadline and datetime.fromtimestamp(deadline, UTC)]),
            x and Seat._make(x),
            o and Seat._make(o),
            Score._make(earlier_games),
            Score._make(other_matches),
            invited and Seat._make(invited),
        )
