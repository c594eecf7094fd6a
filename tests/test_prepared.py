"""A prepared query gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Game, Player
from tests.cast import Table


def test_it_is_built_once_for_each_shape_and_gives_the_same_models(ada, ben, cleo, django_assert_num_queries):
    for guest in (ben, None):
        Table(ada, guest, lent_seats={"phone": "X"})
    built = []

    def games_of(player_ids, source, since):
        built.append(player_ids)
        games = Game.objects.filter(match__player_x__in=player_ids, match__source=source, active_at__gt=since)
        return games.with_players().order_by("pk")

    def facts(games):
        return [(game.pk, game.active_at, game.voided, game.match.lent_seats, game.match.player_o) for game in games]

    query = prepared(games_of)
    earlier, later = (timezone.now() + timedelta(minutes=minutes) for minutes in (-1, 1))
    calls = [
        ([ada.pk], "invitation", earlier),
        ([ben.pk], "invitation", earlier),
        ([ada.pk], "'; --", earlier),
        ([ada.pk], "invitation", later),
        ([ben.pk, ada.pk], "invitation", earlier),
        ([ben.pk, cleo.pk, ada.pk], "invitation", earlier),
    ]
    with django_assert_num_queries(len(calls)):
        found = [facts(query(*call)) for call in calls]
    assert (list(map(len, found)), len(built)) == ([2, 0, 0, 0, 2, 2], 3)
    assert query([], "invitation", earlier) == []
    assert found == [facts(games_of(*call)) for call in calls]


def test_one_that_alters_its_argument_is_refused(db):
    with pytest.raises(ValueError, match="as it is"):
        prepared(lambda name: Player.objects.filter(name=name.upper()))("ada")
