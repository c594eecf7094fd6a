"""The kept totals, against a recount that shares no code with them."""

import random
from collections import defaultdict
from datetime import timedelta
from fractions import Fraction

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import BoardKind, Game, Player, User
from games.queries.scores import Selection, Standings, records_by_player
from games.refusals import Refusal
from games.rules import Mark
from games.services import accounts, counting, moderation, ownership
from tests.cast import SECOND_WINS, STARTER_WINS, TIE, Table, member

VIEWS = [(board, is_recent) for board in (None, BoardKind.from_key("3-3")) for is_recent in (False, True)]


def sides(board=None, is_recent=False):
    """Each scored game from each side: the player, the opponent, the match, and 0, 1 or 2 for win, tie or loss."""
    for game in Game.objects.with_players():
        age = game.finished_at and (timezone.now().date() - game.finished_at.date()).days
        if game.has_result and board in (None, game.match.terms.board) and not (is_recent and age >= 30):
            for mark in Mark:
                result = {mark: 0, "": 1, mark.other: 2}[game.winner]
                yield game.match.player(mark), game.match.player(mark.other), game.match, result


def recounted():
    records, standings = defaultdict(lambda: [0, 0, 0]), []
    for player, _, _, result in sides():
        records[player.pk][result] += 1
    for view in VIEWS:
        shares = defaultdict(lambda: defaultdict(list))
        for player, opponent, match, result in sides(*view):
            if (player.kind, player.suspended, match.mode) == ("member", False, "online") and opponent.kind != "guest":
                shares[player.pk][opponent.pk].append(Fraction(2 - result, 2))
        points = {pk: sum(sum(each) / len(each) for each in against.values()) for pk, against in shares.items()}
        standings.append({pk: (pytest.approx(points[pk], abs=0.0051), len(shares[pk])) for pk in shares})
    return {pk: tuple(record) for pk, record in records.items()}, standings


def kept():
    views = [Standings(board=board, is_recent=is_recent)[:] for board, is_recent in VIEWS]
    standings = [{row.player_id: (row.points, row.opponents) for row in rows} for rows in views]
    return records_by_player(Selection()), standings


def something_happens(rng, number, clock):
    people = list(Player.objects.filter(kind__in=["guest", "member"], merged_into=None).order_by("pk"))
    guests, members = ([each for each in people if each.kind == kind] for kind in ("guest", "member"))
    games = list(Game.objects.exclude(ending="").order_by("pk"))
    match rng.choice(["play"] * 6 + ["void", "correct", "merge", "sign up", "delete", "suspend", "wait"]):
        case "void" if games:
            rng.choice([moderation.void_game, moderation.restore_game])(rng.choice(games))
        case "correct" if games:
            moderation.correct_result(rng.choice(games), winner=rng.choice([*Mark, None]))
        case "merge" if guests:
            ownership.merge(into=rng.choice(members), guest=rng.choice(guests))
        case "sign up" if guests:
            accounts.sign_up(user=User(username=f"new{number}"), guest=rng.choice(guests))
        case "delete" if len(members) > 3:
            accounts.delete_account(rng.choice(members).user)
        case "suspend":
            someone = rng.choice(members)
            moderation.set_suspended(someone, suspended=not someone.suspended)
        case "wait":
            clock[0] += timedelta(days=rng.choice([1, 14, 29]))
        case _:
            pair = rng.sample([*people, Player.objects.create(name="Guest")] if len(guests) < 3 else people, 2)
            table = Table(*pair, variant=rng.choice(["classic", "misere"]))
            table.play(*rng.choice([STARTER_WINS, SECOND_WINS, TIE]))


def test_totals_equal_a_recount_after_corrections_merges_and_deletions(db, monkeypatch):
    rng, clock = random.Random(2), [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])
    for name in "abcde":
        member(name)
    for number in range(60):
        try:
            something_happens(rng, number, clock)
        except Refusal:
            continue
        counting.count_some(5)  # Often leaving some for later.
        if number % 10 == 9:
            counting.count_all()
            assert kept() == recounted()
    counting.count_all()
    before = kept()
    assert before == recounted()
    assert before[1][0]
    call_command("recount")
    assert kept() == before
