import asyncio
import gc
import inspect

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import Chromium
from tests.browser.person import Person
from tests.sites import QuickSite

pytest_plugins = ["tests.markers", "tests.people"]

SLOWEST_FIRST = [
    "hosted/test_drill",
    "hosted/test_outages",
    "hosted/test_postgres",
    "web/test_people_machine",
    "browser",
    "hosted",
    "commands",
    "released",
    "sockets",
    "arena",
    "engine",
    "",
]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A real server, shared by a module's tests."""
    with QuickSite(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def chromium():
    # For one module at a time, because Playwright leaves an event loop running, which Django's ORM refuses.
    with sync_playwright() as playwright:
        browsers = Chromium(playwright)
        yield browsers
        browsers.close()


@pytest.fixture
def person(chromium, request):
    """Makes people, each in a browser context of their own."""
    people = []
    needs_full_browser = request.node.get_closest_marker("full_chromium") is not None

    def new_person(name, url, **context_options):
        context_options.setdefault("service_workers", "block")  # Playwright cannot intercept what passes through one.
        context = chromium.new_context(needs_full_browser=needs_full_browser, **context_options)
        people.append(Person(name, url, context))
        return people[-1]

    yield new_person
    for each in people:
        each.context.close()
    assert [problem for each in people for problem in each.problems] == []


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run each `async def` test on an event loop of its own."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters}

    async def run_test():
        async with asyncio.timeout(600):
            await pyfuncitem.obj(**arguments)

    asyncio.run(run_test())
    return True


def pytest_collection_finish():
    """Spare the garbage collector from going through all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """The slowest files first, so that none of them is left to run alone at the end."""
    items.sort(
        key=lambda item: next(
            rank for rank, start in enumerate(SLOWEST_FIRST) if item.nodeid.startswith(f"tests/{start}")
        )
    )
