import pytest


@pytest.mark.parametrize(
    ("host", "origin", "named"),
    [
        ("play.test", "http://play.test:8080", "$http_host"),
        ("127.0.0.1:8000", "https://play.test", "$http_host"),
        ("play.test", "null", "Referrer-Policy"),
        ("play.test", "https://play.test", "X-Forwarded-Proto"),
        ("play.test", "https://elsewhere.test", "TICTACTOE_PUBLIC_URL"),
    ],
)
def test_a_form_from_another_origin_is_refused_with_advice(browser, caplog, settings, host, origin, named):
    client = browser(enforce_csrf_checks=True)
    fields = {"csrfmiddlewaretoken": client.cookies[settings.CSRF_COOKIE_NAME].value}
    for _ in range(2):
        response = client.post("/", fields, headers={"Host": host, "Origin": origin})
        assert (response.status_code, named in response.text) == (403, True)
    assert caplog.text.count(named) == 1


def test_another_host_than_the_public_one(client, caplog, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://play.test", ["play.test"]
    response = client.get("/", headers={"Host": "127.0.0.1:8000"})
    assert response.status_code == 400
    for text in (response.text, caplog.text):
        assert ("TICTACTOE_PUBLIC_URL" in text, "ALLOWED_HOSTS" in text) == (True, False)


def test_a_proxy_that_drops_websockets(client, db, caplog):
    assert client.get("/ws/live/").status_code == 400
    assert "Upgrade and Connection" in caplog.text
