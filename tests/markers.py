"""Marks each test by what it uses, so that the Makefile can choose among them. pytest.ini lists the markers."""

import inspect

import pytest

from harness.processes import Server
from harness.services import find_program
from tests.cast import missing

MARKERS_BY_FIXTURE = {
    "db": pytest.mark.database,
    "transactional_db": pytest.mark.database,
    "site": pytest.mark.spawns,
    "chromium": pytest.mark.spawns,
    "postgres": pytest.mark.needs("initdb"),
    "redis": pytest.mark.needs("redis-server"),
}
DEBIAN_PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "initdb": "postgresql",
    "nginx": "nginx-light",
    "soffice": "libreoffice-calc-nogui",
    "systemd-analyze": "systemd",
    "xvfb-run": "xvfb",
}


def imports_a_server(module):
    return any(inspect.isclass(value) and issubclass(value, Server) for value in vars(module).values())


def pytest_itemcollected(item):
    for fixture, marker in MARKERS_BY_FIXTURE.items():
        if fixture in item.fixturenames:
            item.add_marker(marker)
    if item.get_closest_marker("django_db"):
        item.add_marker(pytest.mark.database)
    if item.get_closest_marker("needs") or imports_a_server(item.module):
        item.add_marker(pytest.mark.spawns)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Skip a test whose programs are not installed, or in CI fail it."""
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if not find_program(program):
                missing(program, f"on Debian, `apt-get install {DEBIAN_PACKAGES.get(program, program)}`")
