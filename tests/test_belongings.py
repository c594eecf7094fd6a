"""Whatever refers to a player has a rule for merging and one for deleting, and the rules leave nothing behind."""

import pytest
from django.apps import apps

from games import features
from games.alerts.models import Subscription
from games.clubs.services import hosting as clubs
from games.models import Block, Player, Terms
from games.puzzles.models import Attempt
from games.services import accounts, blocks, challenges, counting, ownership
from games.services.matches import set_aliases
from games.tournaments import services as tournaments
from tests.cast import STARTER_WINS, Table, member

NEVER_A_GUESTS = {
    "clubs.Member.player",
    "games.Player.holder",
    "games.RatedResult.first",
    "games.RatedResult.second",
    "games.Ranking.player",
    "games.RatingChange.player",
}


def references_to_player():
    """Foreign keys, hidden ones and those of many-to-many tables too, and bare ids."""
    return {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if (field.related_model and issubclass(field.related_model, Player)) or field.name.endswith("player_id")
    }


def references_with_rules():
    return [reference for belonging in ownership.all_belongings() for reference in belonging.references]


def references_to(player):
    rows = {reference: reference.rpartition(".") for reference in references_to_player()}
    return {
        reference
        for reference, (model, _, field) in rows.items()
        if apps.get_model(model).objects.filter(**{field: player.pk}).exists()
    }


def test_every_reference_to_a_player_has_its_rules():
    """A Belonging cannot be made without both rules."""
    assert sorted(references_with_rules()) == sorted(references_to_player())


def test_a_feature_that_registers_none_is_found_out(monkeypatch):
    monkeypatch.setattr(features, "installed", [])
    assert "tournaments.Entry.player" in references_to_player() - set(references_with_rules())


@pytest.fixture
def guest(ada, ben, cleo):
    """A guest who has one of everything that a guest can have."""
    Table(ada, ben).play(*STARTER_WINS)
    set_aliases(Table(ben, ada).match.pk, x="", o="Ada (2)")
    challenges.challenge(host=ben, invited=ada, terms=Terms())
    blocks.block(by=ada, blocked=cleo)
    blocks.block(by=cleo, blocked=ada)
    cup = tournaments.create(host=ada, name="", format="swiss", terms=Terms(3, 3, 1, 30), round_days=None, rounds=None)
    tournaments.rename(tournaments.join(cup, player=ada), name="Ada L")
    clubs.create(host=ada, name="Chess", roster=["Cleo"])
    Subscription.objects.create(player=ada, endpoint="https://push.test/")
    Attempt.objects.create(player=ada, puzzle="win-1")
    ownership.merge(guest=Player.objects.create(name="Ade"), into=ada)
    counting.count_all()
    assert references_to_player() - references_to(ada) == NEVER_A_GUESTS
    return ada


def test_merging_leaves_nothing_with_the_guest(guest):
    had = references_to(guest)
    account = member("account")
    ownership.merge(guest=guest, into=account)
    counting.count_all()
    assert references_to(guest) == set()
    assert had - references_to(account) == {"alerts.Subscription.player"}


def test_deleting_leaves_no_name_in_any_table(guest, django_capture_on_commit_callbacks):
    account = member("Adaline")
    ownership.merge(guest=guest, into=account)
    with django_capture_on_commit_callbacks(execute=True):
        accounts.delete_account(account.user)
    ours = [
        model for model in apps.get_models() if model._meta.app_label in ("games", "tournaments", "alerts", "clubs")
    ]
    stored = str([list(model._base_manager.values_list()) for model in ours])
    assert ("Ben" in stored, "Ada" in stored, "Ade" in stored) == (True, False, False)
    assert not Block.objects.filter(by=account).exists()
    assert not Attempt.objects.exists()
