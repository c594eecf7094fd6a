import pytest

from harness.services import HastyPostgres, Redis
from tests.sites import QuickSite

SECRET_KEY = "a key for tests, which is fifty characters long, or more"


@pytest.fixture(scope="session")
def postgres():
    with HastyPostgres() as running:
        yield running


@pytest.fixture(scope="session")
def migrated_database(postgres, tmp_path_factory):
    """The URL of a database to copy, which is far quicker than migrating each test's own."""
    url = postgres.new_database()
    site = QuickSite(tmp_path_factory.mktemp("migrating"), DATABASE_URL=url, SECRET_KEY=SECRET_KEY)
    site.run("migrate").check_returncode()
    return url


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


def settings_for(database_url, redis):
    return {
        "DATABASE_URL": database_url,
        "REDIS_URL": redis.url,
        "SECRET_KEY": SECRET_KEY,
        "TICTACTOE_METRICS_TOKEN": "token",
    }


@pytest.fixture
def hosted(postgres, migrated_database, redis):
    """The settings of a site on a new PostgreSQL database and Redis."""
    return settings_for(postgres.new_database(copy_of=migrated_database), redis)


@pytest.fixture
def hosted_without_tables(postgres, redis):
    """The settings of such a site before its first start."""
    return settings_for(postgres.new_database(), redis)
