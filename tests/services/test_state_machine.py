"""Random actions from both players and a watcher, some of them late, against a match's invariants."""

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.models import Match, Player
from games.refusals import Refusal
from games.rules import Mark, Position, Score
from games.services import moderation
from games.services.play import HANDLERS
from tests.cast import Table

people = st.sampled_from(["Ada", "Ben", "Cleo"])
seen_endings = set()


class MatchMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    @initialize(games=st.sampled_from([None, 2, 3]), seconds=st.sampled_from([None, 60]))
    def start(self, games, seconds):
        self.people = {name: Player.objects.create(name=name) for name in ("Ada", "Ben", "Cleo")}
        self.table = Table(self.people["Ada"], self.people["Ben"], games=games, turn_seconds=seconds)
        self.table.play((1, 1), (0, 0))
        self.now, self.sent = self.table.now, []

    def send(self, who, action, known=None):
        before = self.now
        try:
            answer = self.table.send(self.people[who], action, cached=known)
        except Refusal:
            answer = before
        else:
            assert who != "Cleo"
        self.now = self.table.now
        assert answer == self.now
        assert self.now.version == before.version + (self.now != before)
        if before.game.ending and self.now.game.number == before.game.number:
            assert (self.now.game.moves, self.now.winner) == (before.game.moves, before.winner)
        if len(self.now.position.moves) > len(before.position.moves):
            assert (action.turn_token, who) == (before.game.turn_token, before.seat(before.mover).name)
        self.sent.append((who, action, before))

    @rule(
        who=people, name=st.sampled_from(sorted([*HANDLERS, "seen"])), row=st.integers(-1, 3), column=st.integers(0, 2)
    )
    def anything(self, who, name, row, column):
        self.send(who, self.table.action(name, (row, column), seen=self.now))

    @precondition(lambda self: self.now.is_running)
    @rule(picks=st.lists(st.integers(0, 8), min_size=1, max_size=4))
    def legal_moves(self, picks):
        for pick in picks:
            if self.now.is_running:
                free = list(self.now.position.board.cells(None))
                move = self.table.action("move", free[pick % len(free)], seen=self.now)
                self.send(self.now.seat(self.now.mover).name, move, self.now)

    @rule(
        asker=st.permutations(["Ada", "Ben"]),
        words=st.sampled_from([("takeback", "accept"), ("tie", "accept"), ("next", "next")]),
    )
    def agreement(self, asker, words):
        for who, name in zip(asker, words, strict=True):
            self.send(who, self.table.action(name, seen=self.now))

    @precondition(lambda self: self.sent)
    @rule(pick=st.integers(0, 100))
    def late_repeat(self, pick):
        self.send(*self.sent[pick % len(self.sent)])

    @precondition(lambda self: self.now.score.games)
    @rule()
    def void(self):
        moderation.void_game(self.table.match.games.scored().first())
        self.now = self.table.now

    @invariant()
    def the_match_is_whole(self):
        games, score = list(self.table.match.games.order_by("number")), Score()
        assert [game.number for game in games] == list(range(1, len(games) + 1))
        assert len(games) <= (self.now.match.terms.games_planned or len(games))
        assert all(game.ending and not game.offer_kind for game in games[:-1])
        for game in games:
            position = Position(first=Mark.X if game.number % 2 else Mark.O)
            for cell in game.position.moves:
                position = position.play(*cell)
            assert position == game.position
            assert position.is_over == (game.ending in ("line", "full"))
            assert not position.is_over or game.winner == (position.winner or "")
            assert bool(game.ending) == bool(game.finished_at)
            clock_runs = (
                self.now.match.terms.turn_seconds and not game.ending and (position.moves[1:] or game.number > 1)
            )
            assert bool(game.deadline) == bool(clock_runs and position.turn not in game.unseen_by)
            score = score.after(Mark(game.winner) if game.winner else None) if game.has_result else score
            seen_endings.add(game.ending)
        assert self.now.score == score
        assert self.now.match.status == "playing" or games[-1].ending
        assert Match.objects.count() == 1 + bool(self.now.match.rematch_code)


@pytest.mark.django_db
def test_random_actions_keep_a_match_whole():
    run_state_machine_as_test(MatchMachine, settings=settings(max_examples=20, stateful_step_count=25))
    assert len(seen_endings - {""}) >= 3, "the walk is too shallow to mean anything"
