import asyncio
import inspect
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from harness.site import Site
from tests.browser.person import Person
from tests.cast import missing

pytest_plugins = ["tests.people"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)

CHROMIUM_FLAGS = [
    # lan.test is a plain-http origin that is not localhost, as a friend on the same network would see it.
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A real server, shared by a module's tests."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def chromium():
    # For one module at a time, because Playwright leaves an event loop running, which Django's ORM refuses.
    with sync_playwright() as playwright:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        program = next(on_path, playwright.chromium.executable_path)
        if not Path(program).exists():
            missing("Chromium", "put `chromium` on PATH, or run `.venv/bin/playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def person(chromium):
    """Makes people, each in a browser context of their own."""
    people = []

    def new_person(name, url, **context_options):
        context_options.setdefault("service_workers", "block")  # Playwright cannot intercept what passes through one.
        people.append(Person(name, url, chromium.new_context(**context_options)))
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


def pytest_collection_modifyitems(items):
    """The slowest files first, so that none of them is left to run alone at the end."""
    order = ["hosted/test_postgres", "browser", "hosted", ""]
    items.sort(
        key=lambda item: next(rank for rank, start in enumerate(order) if item.nodeid.startswith(f"tests/{start}"))
    )
