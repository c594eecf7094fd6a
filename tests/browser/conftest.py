import pytest


@pytest.fixture
def ada(person, site):
    return person("Ada", site.url)


@pytest.fixture
def ben(person, site):
    return person("Ben", site.url)


@pytest.fixture
def cleo(person, site):
    return person("Cleo", site.url)
