"""The kept totals and ratings, against a recount that shares no code with them."""

import random
from collections import defaultdict
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Game, Player, User
from games.queries.ratings import Ladder, Standings
from games.queries.scores import Selection, records_by_player
from games.refusals import Refusal
from games.rules import Mark
from games.services import accounts, counting, moderation, ownership, rating
from tests.cast import SECOND_WINS, STARTER_WINS, TIE, Table, catch_up, member
from tests.optimiser import best_fit

LADDERS = [Ladder(board, is_recent) for board in ("", "3-3") for is_recent in (False, True)]


def scored_games():
    return [game for game in Game.objects.with_players() if game.has_result]


def rated_games(ladder):
    """Yield each game as the optimiser takes it."""
    for game in scored_games():
        match, first = game.match, Mark(game.first)
        pair = [match.player(first), match.player(first.other)]
        is_in_period = not ladder.is_recent or (timezone.now().date() - game.finished_at.date()).days < 30
        is_between_members = all(each.kind != "guest" and not each.merged_into for each in pair)
        if is_in_period and is_between_members and ladder.board in ("", match.terms.board.key):
            yield pair[0].pk, pair[1].pk, match.variant, {first: 1, "": 0.5, first.other: 0}[game.winner]


def recounted():
    records, standings = defaultdict(lambda: [0, 0, 0]), []
    for game in scored_games():
        for mark in Mark:
            records[game.match.player(mark).pk][{mark: 0, "": 1, mark.other: 2}[game.winner]] += 1
    listed = set(Player.objects.filter(kind="member", suspended=False).values_list("pk", flat=True))
    for ladder in LADDERS:
        games = list(rated_games(ladder))
        standings.append(
            {
                pk: (pytest.approx(rating, abs=0.51), sum(pk in game[:2] for game in games))
                for pk, rating in best_fit(games).items()
                if pk in listed
            }
        )
    return {pk: tuple(record) for pk, record in records.items()}, standings


def kept():
    views = [Standings(ladder)[:] for ladder in LADDERS]
    standings = [{row.player_id: (row.rating, row.record.games) for row in rows} for rows in views]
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
            table = Table(*pair, variant=rng.choice(["classic", "misere"]), first=rng.choice(list(Mark)))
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
        rating.rate()
        if number % 10 == 9:
            catch_up()
            assert kept() == recounted()
    catch_up()
    before = kept()
    assert before == recounted()
    assert before[1][0]
    call_command("recount")
    assert kept() == before
