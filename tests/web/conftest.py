import pytest
from django.test import Client


@pytest.fixture
def browser(db):
    """Makes clients that, like a browser, have seen a page before they send a form."""

    def new_browser(**options):
        client = Client(**options)
        client.get("/accounts/login/")
        return client

    return new_browser


@pytest.fixture
def host(browser):
    return browser()


@pytest.fixture
def friend(browser):
    return browser()
