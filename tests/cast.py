"""Short ways to set a scene through the real services."""

import os

import pytest
from django.test import Client

from games import sources
from games.models import Player, Terms, User
from games.queries.matches import load_snapshot
from games.queries.ratings import Ladder, Standings
from games.refusals import Refusal
from games.rules import Mark
from games.services import accounts, counting, rating, rating_turns
from games.services.actions import Action
from games.services.actor import Actor
from games.services.matches import join_match
from games.services.play import act
from games.services.starting import Opening, Seating, start_match

PASSWORD = "nine squares of paper"
STARTER_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
SECOND_WINS = [(2, 2), *STARTER_WINS[:3], (2, 1), (0, 2)]
TIE = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 0), (1, 2), (2, 1), (2, 0), (2, 2)]
# On 15×15, O lets X's three in row 7 grow.
IGNORED_THREE = [(7, 5), (6, 5), (7, 6), (8, 9), (7, 7), (3, 11), (7, 8), (7, 9), (7, 4)]


def missing(what, advice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed: {advice}.")


def member(name, **fields):
    return accounts.player_of(User.objects.create_user(name, password=PASSWORD, **fields))


def catch_up():
    """Do what a worker would within seconds: count the games, and fit the ratings."""
    counting.count_all()
    if rating_turns.is_due():
        rating.rate()


def standings(**ladder):
    catch_up()
    return Standings(Ladder(**ladder))[:]


def beats(winner, loser, **options):
    """Play a game that its first mover wins."""
    return Table(winner, loser, **options).play(*STARTER_WINS)


def _source_for(seating):
    if seating.invited:
        return sources.CHALLENGE
    return sources.COMPUTER if seating.opponent and seating.opponent.level else sources.INVITATION


class Table:
    """A match, and a way to act in it as the page would: with the tokens of its newest state."""

    def __init__(self, host, guest=None, *, games=None, first=Mark.X, listed=False, source=None, **options):
        """`guest` joins by the link. Other options are fields of Terms or of Seating."""
        terms = Terms(games_planned=games, **{name: options.pop(name) for name in Terms._fields if name in options})
        seating = Seating(host, is_listed=listed, **options)
        self.match = start_match(source or _source_for(seating), terms, seating, Opening(first), address="")
        self.path = self.match.get_absolute_url()
        if guest:
            self.join(guest)

    @classmethod
    def of(cls, match):
        """For a match that has been started already."""
        table = cls.__new__(cls)
        table.match = match
        table.path = match.get_absolute_url()
        return table

    @property
    def now(self):
        return load_snapshot(self.match.pk)

    def join(self, player):
        return join_match(match_id=self.match.pk, player=player, actor=Actor(player.pk))

    def action(self, name, cell=None, *, seen=None):
        """`seen` is the snapshot that the page shows, if the test has it at hand."""
        game = (seen or self.now).game
        return Action(name, cell, game.turn_token, game.number, game.offer_token)

    def send(self, player, action, **options):
        return act(match_id=self.match.pk, actor=Actor(player.pk), action=action, **options)

    def press(self, player, name, cell=None):
        return self.send(player, self.action(name, cell))

    def refusal(self, player, action, cell=None):
        """The code that an action is refused with. It must leave the match as it was."""
        before = self.now
        with pytest.raises(Refusal) as raised:
            self.send(player, self.action(action, cell, seen=before) if isinstance(action, str) else action)
        assert self.now == before
        return raised.value.reason.code

    def holder(self, mark):
        return Player.objects.get(pk=self.now.seat(mark).player_id)

    def play(self, *cells):
        now = self.now
        for cell in cells:
            now = self._press_as(now.mover, now, "move", cell)
        return self

    def look(self, *marks):
        """These players, or else both, have the board in view."""
        for mark in marks or Mark:
            self._press_as(Mark(mark), self.now, "seen")
        return self

    def next_game(self):
        now = self.now
        for mark in Mark:
            now = self._press_as(mark, now, "next")
        return self

    def _press_as(self, mark, seen, name, cell=None):
        """Act as a socket does, on the snapshot that it holds. Reading one takes longer than the action."""
        actor = Actor(seen.seat(mark).player_id)
        return act(match_id=self.match.pk, actor=actor, action=self.action(name, cell, seen=seen), cached=seen)


def as_browser_of(guest):
    """A test client whose session holds this guest."""
    client = Client()
    session = client.session
    session.update({"browser": guest.browser, "player": guest.pk})
    session.save()
    return client
