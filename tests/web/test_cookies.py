import pytest

from tests.web.pages import sign_up, start, text_of


@pytest.mark.parametrize("former", ["sessionid", "tictactoe_0123abcd_sessionid"])
def test_a_guest_carries_over_from_a_former_cookie_once(host, browser, settings, former):
    path, returning = start(host), browser()
    returning.cookies[former] = host.cookies[settings.SESSION_COOKIE_NAME].value
    returning.cookies["tictactoe_another_sessionid"] = "someothersites"
    response = returning.get(path)
    assert "Waiting for your friend" in text_of(response, "status")
    assert all(name.startswith(settings.COOKIE_PREFIX) for name in response.cookies)

    sign_up(returning, "someone", someone_else="on")  # The former key now outlives its replacement.
    returning.post("/accounts/logout/")
    returning.post("/accounts/afresh/")
    assert returning.cookies[settings.SESSION_COOKIE_NAME]["max-age"] > 0
    assert "invites you" in text_of(returning.get(path), "status")
