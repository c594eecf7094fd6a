"""Who a browser is, and when that ends."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.identity.credentials import Credentials, revoked_among
from games.identity.middleware import WHO_COOKIE
from games.models import Player, User
from games.services import ownership
from tests.cast import member
from tests.web.pages import sign_up, start


def test_a_guest_who_has_joined_an_account_is_not_played_by_an_old_cookie(host):
    start(host, "Ada")
    guest = Player.objects.get()
    ownership.merge(guest=guest, into=member("ada"))
    start(host, "Ben")
    guest.refresh_from_db()
    assert (guest.name, guest.matches_created.exists()) == ("Ada", False)


def test_someone_who_starts_afresh_at_once_is_a_new_guest(host):
    start(host, "Ada")
    host.post("/accounts/afresh/")
    start(host, "Ben")
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ada", "Ben"]


def test_other_tabs_are_told_only_when_the_browser_becomes_someone_else(host):
    seen = []
    for step in (start, start, lambda client: sign_up(client, "ada")):
        step(host)
        seen.append(host.cookies[WHO_COOKIE].value)
    assert seen[0] == seen[1] != seen[2]


def test_a_visit_starts_the_sessions_year_afresh_once_a_day(host, monkeypatch):
    start(host)
    first_expiry = Session.objects.get().expire_date
    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert [settings.SESSION_COOKIE_NAME in host.get("/").cookies for _ in range(2)] == [True, False]
    assert (Session.objects.get().expire_date - first_expiry).days == 300


def test_a_sockets_credentials_end_with_its_session_password_or_account(host):
    start(host)
    key = host.session.session_key
    ada, ben = (member(name).user for name in ("ada", "ben"))
    User.objects.filter(pk=ben.pk).update(is_active=False)
    sound = {Credentials(), Credentials(key), Credentials(key, (ada.pk, ada.password))}
    ended = {Credentials("gone"), Credentials(key, (ada.pk, "an old hash")), Credentials(key, (ben.pk, ben.password))}
    assert revoked_among(sound | ended) == ended
