"""Settings from the environment. A wrong one raises ImproperlyConfigured, with one line that names it."""

import os
import secrets
import warnings
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from games.database import ANSWER_SECONDS

SHORTEST_SECRET_KEY = 32


def text(name: str, default: str = "") -> str:
    # Compose files pass an unset variable on as an empty one.
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, *, most: int = 10**9) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 20 and 1 <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
    return int(value)


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = text(name, default).upper()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def data_dir() -> Path:
    path = Path(text("TICTACTOE_DATA_DIR") or user_data_path("tictactoe", appauthor=False)).expanduser()
    return path.absolute()


def prepare_data_dir(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError(None, "Permission denied")
    except OSError as error:
        raise _unwritable(path, error) from None


def secret_key(folder: Path, *, public: bool) -> str:
    if key := text("SECRET_KEY"):
        if public and len(key) < SHORTEST_SECRET_KEY:
            raise ImproperlyConfigured("SECRET_KEY is too short for a public site: use 50 random characters.")
        return key
    if text("DATABASE_URL"):
        raise ImproperlyConfigured(
            "SECRET_KEY must be set along with DATABASE_URL, so that every host signs sessions alike."
        )
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not (path.exists() and path.read_text().strip()):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    if not _url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/name"):
        prepare_data_dir(folder)
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "tictactoe.sqlite3",
            "OPTIONS": {
                # Without IMMEDIATE, racing writers fail at once with "database is locked".
                "transaction_mode": "IMMEDIATE",
                "timeout": ANSWER_SECONDS,
                # The default cache of 2 MB cannot hold the index that a large site's totals are counted from.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-16000",
            },
        }
    _require_extra("DATABASE_URL", "psycopg_pool")
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the database's name.")
    connections = number("TICTACTOE_DATABASE_CONNECTIONS", 12)
    if connections < 4:
        raise ImproperlyConfigured("TICTACTOE_DATABASE_CONNECTIONS must be at least 4.")
    from games.database.postgres import ConnectionWithDeadline

    pool = {
        "connection_class": ConnectionWithDeadline,
        "min_size": 2,
        "max_size": connections,
        # The check of a connection that comes at the last moment may take ANSWER_SECONDS more.
        "timeout": 1.5,
        # Short, so that the pool's back-off does not outlast a database restart.
        "reconnect_timeout": 3,
    }
    options = {"connect_timeout": 5, "pool": pool} | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    if _url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0"):
        _require_extra("REDIS_URL", "channels_redis")
    return text("REDIS_URL")


def public_url() -> SplitResult | None:
    example = "https://play.example.org"
    url = _url("TICTACTOE_PUBLIC_URL", ("http", "https"), example)
    if url is None:
        return None
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured(f"TICTACTOE_PUBLIC_URL must look like {example}, with no path.")
    # Browsers leave the scheme's own port out of Origin and Host.
    own_port = ":443" if url.scheme == "https" else ":80"
    return url._replace(netloc=url.netloc.lower().removesuffix(own_port), path="")


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        words = text("TICTACTOE_TRUSTED_PROXIES").replace(",", " ").split()
        return [ip_network(word, strict=False) for word in words]
    except ValueError as error:
        raise ImproperlyConfigured(f"TICTACTOE_TRUSTED_PROXIES must list addresses: {error}.") from None


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings; none where the operator has not set up mail."""
    if not _url("EMAIL_URL", tuple(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587"):
        return {}
    if not text("TICTACTOE_PUBLIC_URL"):
        # Or a forged Host header would decide where a reset link points.
        raise ImproperlyConfigured("TICTACTOE_PUBLIC_URL must be set along with EMAIL_URL.")
    with warnings.catch_warnings(action="ignore"):
        return dict(environ.Env.email_url_config(text("EMAIL_URL")))


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    # The value may hold a password, so it is never repeated.
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def _require_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f'{name} needs more packages: in the checkout, pip install ".[hosted]".')


def _unwritable(path: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {path} ({error.strerror}). Set TICTACTOE_DATA_DIR to another."
    )
