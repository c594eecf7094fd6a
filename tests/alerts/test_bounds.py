"""What is not sent, and how much is kept."""

from collections import Counter

import pytest

from games.alerts import sending, subscriptions
from games.alerts.models import Push, Subscription
from games.models import User
from tests.alerts.steps import queue, send, subscribe
from tests.cast import Table, member
from tests.web.pages import start


def subscribe_as(service, player, browser):
    subscriptions.subscribe(player=player, contact="site@example.org", **service.subscription(browser))
    player.refresh_from_db()


def test_a_player_keeps_only_their_newest_browsers(service, ada):
    for number in range(11):
        subscribe_as(service, ada, f"browser{number}")
    kept = {each.endpoint.rpartition("/")[2] for each in Subscription.objects.all()}
    assert kept == {f"browser{number}" for number in range(1, 11)}


def test_new_subscriptions_are_limited_and_renewals_are_not(service, host, settings):
    settings.SUBSCRIPTIONS_PER_HOUR = 1
    start(host)
    answers = [host.post("/alerts/", service.subscription(name)) for name in ("one", "one", "two")]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


def test_the_next_person_at_a_browser_gets_none_of_the_last_ones_alerts(service, ada, ben, cleo):
    subscribe_as(service, ada, "tablet")
    Table(ada, ben)
    queue()
    assert Push.objects.exists()
    subscribe_as(service, cleo, "tablet")
    send()
    assert not service.received


@pytest.mark.parametrize("cause", ["expired", "deactivated"])
def test_a_push_that_has_expired_or_whose_member_is_deactivated_is_dropped(service, later, ben, cause):
    ada = member("Ada")
    subscribe(service, ada)
    Table(ada, ben)
    queue()
    assert Push.objects.exists()
    if cause == "expired":
        later(days=4)
    else:
        User.objects.update(is_active=False)
    assert (sending.claim(Counter()), Push.objects.exists()) == ([], False)


def test_only_a_few_go_to_one_service_at_once(service, ada, ben):
    for number in range(6):
        subscribe_as(service, ada, f"browser{number}")
    Table(ada, ben)
    queue()
    assert len(sending.claim(Counter({service.host: 1}))) == 3


def test_a_push_service_is_not_shown_the_matchs_code(service, ada, ben):
    subscribe(service, ada)
    table = Table(ada, ben)
    send()
    (push,) = service.received["Ada"]
    assert table.match.code not in push["headers"]["Topic"]
