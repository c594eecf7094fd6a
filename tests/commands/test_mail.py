"""Password resets, through a real mail server on loopback."""

import socket
import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from games.models import SiteProfile
from games.tasks import mail
from harness.processes import LOOPBACK, reserved_port
from tests.cast import member
from tictactoe_site import environment


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(envelope.content.decode() if session.authenticated else "without a password")
        return "250 OK"


@pytest.fixture
def use_mail(monkeypatch, settings):
    def use(url):
        monkeypatch.setenv("TICTACTOE_PUBLIC_URL", "https://example.org")
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in (environment.mail() | {"MAIL_ENABLED": True}).items():
            setattr(settings, name, value)

    return use


@pytest.mark.parametrize(
    ("scheme", "starts_plain"), [("smtp+tls", True), ("smtps", False), ("smtp+ssl", False), ("smtps", True)]
)
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
def test_mail_arrives_over_tls_with_a_password(use_mail, monkeypatch, tmp_path, scheme, starts_plain):
    authority, context, inbox = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), Inbox()
    authority.issue_cert(LOOPBACK).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"me@example.org", b"a/b#c"), handled=False)

    tls = {"tls_context": context} if starts_plain else {"ssl_context": context, "auth_require_tls": False}
    with reserved_port() as port:
        server = Controller(inbox, LOOPBACK, port, authenticator=check, server_hostname=LOOPBACK, **tls)
        server.start()
        try:
            use_mail(f"{scheme}://me%40example.org:a%2Fb%23c@{LOOPBACK}:{port}")
            send_mail("Hello", "A link", None, ["ada@example.org"])
        finally:
            server.stop()
    assert ["A link" in message for message in inbox] == [True]


@pytest.mark.django_db(transaction=True)
def test_a_reset_does_not_wait_for_mail_and_the_operator_sees_it_fail(use_mail, client, admin_client):
    member("ada", email="ada@example.org")
    with socket.create_server((LOOPBACK, 0)) as silent:
        use_mail(f"smtp://{LOOPBACK}:{silent.getsockname()[1]}")
        page = client.post("/accounts/reset/", {"email": "ada@example.org"}, follow=True)
        assert "If nothing comes" in page.text
        assert not SiteProfile.objects.exists()  # It is still trying.
        silent.settimeout(20)
        silent.accept()[0].close()
    mail._outbox().join()
    assert "Check EMAIL_URL" in admin_client.get("/admin/").text
