from datetime import timedelta

import pytest
from django.core import mail as django_mail
from django.test import Client
from django.utils import timezone, translation

from games.models import Game
from games.presenting.times import duration
from games.refusals import Reason, Refusal
from games.tasks import mail
from tests.cast import STARTER_WINS, Table, member
from tests.tournaments.event import Event
from tests.web.pages import download, sign_up, text_of

pytestmark = pytest.mark.django_db


def speaker(languages):
    return Client(headers={"Accept-Language": languages})


@pytest.mark.parametrize(
    ("asked", "html", "heading"),
    [
        ("es-MX,es;q=0.9", 'lang="es" dir="ltr"', "¿Una partida?"),
        ("nl,fr;q=0.8,en;q=0.5", 'lang="fr" dir="ltr"', "Une petite partie"),
        ("zh-CN", 'lang="zh-hans" dir="ltr"', "来一局"),
        ("ar-EG", 'lang="ar" dir="rtl"', "هل نلعب"),
        ("fi", 'lang="en" dir="ltr"', "Fancy a game?"),
    ],
)
def test_the_browsers_language_is_the_default(asked, html, heading):
    page = speaker(asked).get("/").text
    assert (html in page, heading in page) == (True, True)


def test_a_choice_is_remembered_and_leads_back_to_the_same_page_of_this_site():
    reader = speaker("es")
    assert 'href="/language/de/?next=/scores/%3Fdays%3D30"' in reader.get("/scores/?days=30").text
    assert reader.get("/language/de/", {"next": "/scores/?days=30"}).url == "/scores/?days=30"
    assert "Lust auf ein Spiel?" in reader.get("/").text
    assert reader.get("/language/fr/", {"next": "//elsewhere.test/"}).url == "/"
    assert reader.get("/language/xx/").status_code == 404


def test_no_cache_leaks_one_readers_language_to_the_next(ada, ben, monkeypatch):
    path, cup = Table(ada, ben).play(*STARTER_WINS).path, Event(monkeypatch, "swiss", "ABC").tournament
    for language, status, table in (
        ("de", "Ada gewinnt", "Freilos"),
        ("en", "Ada wins", "bye"),
        ("zh", "Ada 获胜", "轮空"),
    ):
        assert text_of(speaker(language).get(path), "status").startswith(status)
        assert f"<small>{table}</small>" in speaker(language).get(cup.get_absolute_url()).text


def test_a_tournament_without_a_name_is_not_stuck_in_its_hosts_language():
    host = speaker("ar")
    host.get("/accounts/login/")
    assert "<h1><bdi>Turnier</bdi>" in speaker("de").get(host.post("/tournaments/new/").url).text


@pytest.mark.parametrize("language", ["es", "fr", "de", "zh", "ar"])
def test_djangos_own_complaints_about_a_password_are_translated_too(language):
    page = sign_up(speaker(language), "ada", password1="123", password2="123").text
    assert ('class="error"' in page, "This password" in page) == (True, False)


def test_plurals_follow_each_language():
    with translation.override("ar"):
        assert [duration(60 * minutes) for minutes in (1, 2, 3, 11)] == [
            "دقيقة واحدة",
            "دقيقتان",
            "3 دقائق",
            "11 دقيقة",
        ]
    with translation.override("de"):
        assert duration(86_400 + 120) == "1 Tag 2 Minuten"


def test_without_javascript_the_age_of_a_game_follows_them_too(ben):
    (ada := speaker("ar")).force_login((player := member("ada")).user, "django.contrib.auth.backends.ModelBackend")
    Table(player, ben).play((0, 0))
    Game.objects.update(active_at=timezone.now() - timedelta(hours=2, minutes=5))
    assert ">منذ ساعتان<" in ada.get("/").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("language", "word"),
    [("es", "contraseña"), ("fr", "mot de passe"), ("de", "Passwort"), ("zh", "密码"), ("ar", "كلمة المرور")],
)
def test_mail_is_in_the_language_of_whoever_asked_for_it(settings, language, word):
    settings.MAIL_ENABLED = True
    member("ada", email="ada@example.org")
    speaker(language).post("/accounts/reset/", {"email": "ada@example.org"})
    mail._outbox().join()
    (sent,) = django_mail.outbox
    assert (word in sent.subject, word in sent.body, " you" in sent.body) == (True, True, False)


def test_files_admin_the_api_and_logs_stay_english(admin_user):
    ada, reader = member("ada"), speaker("de")
    Table(ada, member("ben")).play(*STARTER_WINS)
    reader.force_login(ada.user, "django.contrib.auth.backends.ModelBackend")
    heading, row = download(reader.get("/me/games.csv")).decode("utf-8-sig").splitlines()
    assert (heading[:14], '"member"' in row, '"Line"' in row) == ('"Match","Game"', True, True)
    assert reader.get("/api/v1/state").json()["error"]["message"].startswith("That needs the token")
    reader.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    assert "Scores, games and people" in reader.get("/admin/").text
    with translation.override("de"):
        assert str(Refusal(Reason.NOT_YOUR_TURN)) == "It is not your turn."
