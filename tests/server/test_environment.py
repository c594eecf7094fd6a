import os

import pytest
from django.core.exceptions import ImproperlyConfigured

from tictactoe_site import environment


@pytest.fixture
def given(monkeypatch):
    return lambda **settings: monkeypatch.setattr(os, "environ", settings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://bücher.test", "http://xn--bcher-kva.test"),
        ('"https://Straße.example:8443/"', "https://xn--strae-oqa.example:8443"),
        ("https://example.org.:443", "https://example.org"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_a_public_address_is_read_as_browsers_send_it(given, typed, meant):
    given(TICTACTOE_PUBLIC_URL=typed)
    assert environment.public_url().geturl() == meant


@pytest.mark.parametrize(("scheme", "port"), [("smtp", 25), ("smtp+tls", 587), ("smtps", 465), ("smtp+ssl", 465)])
def test_mail_has_a_default_port(given, scheme, port):
    given(TICTACTOE_PUBLIC_URL="https://example.org", EMAIL_URL=f"{scheme}://me:pw@mail.example.org")
    assert environment.mail()["EMAIL_PORT"] == port


def test_quotes_are_not_part_of_a_folders_name_unless_a_site_is_already_there(given, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given(TICTACTOE_DATA_DIR='"my data"')
    assert environment.data_dir() == tmp_path / "my data"
    (tmp_path / '"my data"').mkdir()
    (tmp_path / '"my data"' / "tictactoe.sqlite3").touch()
    assert environment.data_dir() == tmp_path / '"my data"'


@pytest.mark.parametrize("password", ["hun/ter2", "hun#ter2", "12/hunter2", "12#hunter2", "hun?ter2", "a@b/hunter2"])
def test_a_password_that_breaks_its_url_gets_a_hint(given, tmp_path, password):
    given(DATABASE_URL=f"postgres://me:{password}@host/site")
    with pytest.raises(ImproperlyConfigured, match=r"^DATABASE_URL.*%2F") as raised:
        environment.database(tmp_path)
    assert "ter2" not in str(raised.value)


def test_a_socket_folder_is_decoded(given, tmp_path):
    given(DATABASE_URL="postgresql://me@%2Fvar%2FRun%2Fpostgresql/site")
    assert environment.database(tmp_path)["HOST"] == "/var/Run/postgresql"


def test_hsts_reaches_no_further_unless_asked(given):
    given()
    assert environment.hsts_scope() == (False, False)
    given(TICTACTOE_HSTS_SUBDOMAINS="on", TICTACTOE_HSTS_PRELOAD="1")
    assert environment.hsts_scope() == (True, True)
    given(TICTACTOE_HSTS_PRELOAD="on")
    with pytest.raises(ImproperlyConfigured, match="TICTACTOE_HSTS_SUBDOMAINS"):
        environment.hsts_scope()
