"""From a change in a match to a push service, with the worker's loop turned by hand."""

import re
from collections import Counter

import pytest
from django.utils import timezone, translation

from games.alerts import outbox, sending, subscriptions
from games.alerts.models import Push, Subscription
from games.live import presence
from games.models import Game, Terms
from games.rules import Mark
from games.services import blocks, challenges
from games.services.actor import Actor
from games.services.matches import join_match
from tests.alerts.steps import queue, send, subscribe
from tests.cast import PASSWORD, STARTER_WINS, Table, member
from tests.web.pages import SOMEONE_ELSE, sign_in, sign_up, start


def test_each_thing_is_told_once_to_whom_it_concerns(service, ada, ben):
    subscribe(service, ada)
    table = Table(ada, games=1)
    steps = [lambda: table.join(ben), *(lambda cell=cell: table.play(cell) for cell in STARTER_WINS[:2])]
    steps += [lambda: table.press(ben, "tie"), lambda: table.press(ada, "decline"), lambda: table.press(ben, "resign")]
    for step in [*steps, lambda: table.press(ben, "rematch"), lambda: table.press(ada, "decline")]:
        step()
        send()
        send()
    assert service.titles("Ada") == [
        "Ben has joined. Your turn",
        "Your turn against Ben",
        "Ben offers a tie",
        "You won against Ben",
        "Ben would like a rematch",
    ]
    assert {(each["url"], each["tag"]) for each in service.received["Ada"]} == {
        (table.path, service.received["Ada"][0]["headers"]["Topic"])
    }


def test_each_browser_is_told_in_its_own_language(service, ada, ben):
    for language in ("de", "es"):
        with translation.override(language):
            subscriptions.subscribe(player=ada, contact="site@example.org", **service.subscription(language))
    ada.refresh_from_db()
    Table(ada, ben)
    send()
    assert service.titles("de") + service.titles("es") == ["Ben ist da. Du bist dran", "Ben se ha unido. Te toca"]


def test_a_match_without_subscribers_costs_nothing(ada, ben):
    Table(ada, ben).play(*STARTER_WINS).next_game()
    assert not Game.objects.filter(alert_due__isnull=False).exists()


def test_a_challenge_and_its_answer(service, ada):
    ben = member("Ben")
    for player in (ada, ben):
        subscribe(service, player)
    match = challenges.challenge(host=ada, invited=ben, terms=Terms())
    send()
    challenges.decline(match_id=match.pk, actor=Actor(ben.pk))
    send()
    assert service.titles("Ben") + service.titles("Ada") == ["Ada challenges you", "Ben declined your challenge"]


def test_a_slow_clock_warns_and_no_alert_outlives_it(service, later, ada, ben):
    Table(ada, ben, turn_seconds=36_000).play(*STARTER_WINS[:2])
    subscribe(service, ada)
    send()
    later(hours=9, seconds=1)
    send()
    assert service.titles("Ada") == ["Your turn against Ben", "1 hour left to move against Ben"]
    assert 3500 < int(service.received["Ada"][1]["headers"]["TTL"]) < 3600


@pytest.mark.parametrize("stays", [True, False])
def test_it_is_silent_for_someone_who_is_looking_but_not_for_one_who_just_left(service, later, ada, ben, stays):
    subscribe(service, ada)
    table = Table(ada, ben)
    presence.looking.renew([(table.match.pk, Mark.X)])
    send()
    assert not service.received
    later(seconds=9)
    if stays:
        presence.looking.renew([(table.match.pk, Mark.X)])
    send()
    assert (len(service.received["Ada"]), Game.objects.get().alert_due) == (0 if stays else 1, None)


def test_it_is_silent_for_someone_who_has_only_just_turned_alerts_on(service, host, ben):
    host.get(start(host))
    host.post("/alerts/", service.subscription("Ada"))
    join_match(match_id=Game.objects.get().match_id, player=ben, actor=Actor(ben.pk))
    send()
    assert not service.received


@pytest.mark.parametrize(
    ("seen_in_seconds", "titles"),
    [(range(0), ["Ben has joined"]), (range(2, 3), ["Ben has joined"]), (range(1, 10), [])],
    ids=["no page", "a hidden tab loads it", "a page in view"],
)
def test_a_rematch_is_told_unless_a_page_arrives_and_stays(service, later, ada, ben, seen_in_seconds, titles):
    table = Table(ada, ben, games=1).play(*STARTER_WINS)
    subscribe(service, ada)
    for player in (ada, ben):
        table.press(player, "rematch")
    for second in range(10):
        if second in seen_in_seconds:
            presence.looking.renew([(Game.objects.latest("pk").match_id, Mark.X)])
        outbox.queue_due_alerts()
        later(seconds=1)
    send()
    assert service.titles("Ada") == titles


@pytest.mark.parametrize(
    ("answer", "waits", "is_kept"),
    [
        ((410, {}), None, False),
        ((404, {}), None, False),
        ((429, {"Retry-After": "120"}), 120, True),
        ((503, {}), 5, True),
        ((307, {"Location": "/elsewhere"}), None, True),
    ],
)
def test_what_a_push_service_answers(service, later, ada, ben, answer, waits, is_kept):
    subscribe(service, ada)
    service.answers["Ada"] = answer
    Table(ada, ben)
    later()
    send()
    send()
    assert (list(service.received), len(service.received["Ada"])) == (["Ada"], 1)
    assert [(push.retry_at - timezone.now()).seconds for push in Push.objects.all()] == ([waits] if waits else [])
    assert Subscription.objects.exists() == is_kept


def test_a_newer_alert_replaces_one_that_is_still_waiting(service, later, ada, ben):
    subscribe(service, ada)
    service.answers["Ada"] = (503, {})
    table = Table(ada, ben)
    send()
    table.press(ben, "leave")
    service.answers.clear()
    later(minutes=1)
    send()
    assert service.titles("Ada")[1:] == ["Your match with Ben has ended"]


def test_a_subscription_that_is_never_renewed_expires(service, later, ada):
    subscribe(service, ada)
    later(days=61)
    subscriptions.expire()
    ada.refresh_from_db()
    assert (Subscription.objects.exists(), ada.wants_alerts) == (False, False)


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", 200),
        ("https://web.push.apple.com/a", 200),
        ("http://fcm.googleapis.com/a", 400),
        ("https://fcm.googleapis.com:8443/a", 400),
        ("https://fcm.googleapis.com@other.test/a", 400),
        ("https://fcm.googleapis.com.other.test/a", 400),
        ("https://fcm.googleapis.com/a b", 400),
    ],
)
def test_only_known_push_services_are_taken(service, host, endpoint, status):
    start(host)  # Nothing is sent here: no worker runs.
    assert host.post("/alerts/", service.subscription("Ada") | {"endpoint": endpoint}).status_code == status


def test_bad_keys_and_push_turned_off(service, host, settings):
    path = start(host)
    assert host.post("/alerts/", service.subscription("Ada") | {"p256dh": "A" * 87}).status_code == 400
    assert "Notify me" in host.get(path).text
    settings.PUSH_ENABLED = False
    assert "Notify me" not in host.get(path).text
    assert host.post("/alerts/", service.subscription("Ada")).status_code == 404


def test_alerts_last_through_signing_up_and_end_with_signing_out_or_deleting(service, host, browser):
    start(host)
    host.post("/alerts/", service.subscription("laptop"))
    sign_up(host, "ada")
    assert host.get("/alerts/").json()["isOn"]
    phone = browser()
    sign_in(phone, "ada")
    phone.post("/alerts/", service.subscription("phone"))
    host.post("/accounts/logout/")
    assert Subscription.objects.get().endpoint.endswith("phone")
    sign_in(host, "ada")
    host.post("/accounts/delete/", {"password": PASSWORD})
    assert not Subscription.objects.exists()


def test_a_new_password_ends_the_alerts_of_other_browsers(service, ben):
    ada = member("Ada")
    subscribe(service, ada)
    ada.user.set_password("another one")
    ada.user.save()
    Table(ada, ben)
    send()
    assert (Subscription.objects.exists(), service.titles("Ada")) == (False, [])


def test_a_service_that_asks_for_a_rest_gets_no_newer_alert_either(service, ada, ben):
    subscribe(service, ada)
    service.answers["Ada"] = (429, {"Retry-After": "3600"})
    table = Table(ada, ben)
    send()
    table.press(ben, "leave")
    send()
    assert (len(service.received["Ada"]), Push.objects.count()) == (1, 1)


def test_a_match_that_is_ended_between_games(service, ada, ben):
    subscribe(service, ada)
    table = Table(ada, ben).play(*STARTER_WINS)
    send()
    table.press(ben, "end")
    send()
    assert service.titles("Ada") == ["You won against Ben", "Your match with Ben has ended"]


def test_a_device_with_a_lent_seat_gets_its_alerts(service, host, browser, ben):
    path, phone = start(host), browser()
    phone.post(re.search(r"/seat/[\w-]+/", host.post(f"{path}device/").text)[0])
    assert phone.post("/alerts/", service.subscription("phone")).json()["isOn"]
    join_match(match_id=Game.objects.get().match_id, player=ben, actor=Actor(ben.pk))
    presence.looking._expiries.clear()
    send()
    assert service.titles("phone") == ["Ben has joined. Your turn"]


def test_a_push_is_taken_up_once_and_again_after_its_lease_or_if_the_clock_is_set_back(service, later, ada, ben):
    subscribe(service, ada)
    Table(ada, ben)
    later(seconds=3)
    outbox.queue_due_alerts()
    taken = []
    for seconds in (0, 29, 2, -3600):
        later(seconds=seconds)
        taken.append(len(sending.claim(Counter())))
    assert taken == [1, 0, 1, 1]


def test_a_long_back_off_is_not_taken_for_a_clock_that_was_set_back(service, later, ada, ben):
    subscribe(service, ada)
    service.answers["Ada"] = (503, {})
    Table(ada, ben)
    queue()
    Push.objects.update(attempts=8)  # So the next failure waits 1,280 s.
    send()
    later(seconds=1200)
    assert sending.claim(Counter()) == []
    later(seconds=100)
    assert len(sending.claim(Counter())) == 1


def test_a_block_silences_all_but_a_clocks_warning(service, later, ada, ben):
    subscribe(service, ada)
    table = Table(ada, ben, turn_seconds=36_000).play(*STARTER_WINS[:2])
    queue()
    blocks.block(by=ada, blocked=ben)
    send()
    table.play(*STARTER_WINS[2:4])
    send()
    assert service.titles("Ada") == []
    later(seconds=33_000)
    send()
    assert service.titles("Ada") == ["50 minutes left to move against Ben"]


def test_a_browsers_alerts_are_for_each_of_its_guests(service, host, friend):
    start(host, "Ada")
    host.post("/alerts/", service.subscription("here"))
    bobs = start(host, "Bob", **SOMEONE_ELSE)
    adas = start(host, "Ada")
    subscriptions.expire()
    for path, name in ((bobs, "Cleo"), (adas, "Dan")):
        friend.post(f"{path}join/", {"name": name, **SOMEONE_ELSE})
        presence.looking._expiries.clear()
        send()
    assert service.titles("here") == ["Cleo has joined. Your turn", "Dan has joined. Your turn"]
