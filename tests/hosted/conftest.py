import pytest

from harness.services import Postgres, Redis, find_program
from tests.cast import missing


def needs(program, package):
    if not find_program(program):
        missing(program, f"on Debian, `apt-get install {package}`")


@pytest.fixture(scope="module")
def postgres():
    needs("initdb", "postgresql")
    server = Postgres()
    server.options = ["-c", "fsync=off", "-c", "jit=off"]
    with server as running:
        yield running


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    needs("redis-server", "redis-server")
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def hosted(postgres, redis):
    """The settings of a site on a new PostgreSQL database and Redis."""
    return {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "SECRET_KEY": "a key for tests, which is fifty characters long, or more",
        "TICTACTOE_METRICS_TOKEN": "token",
    }
