"""Settings from the environment. A wrong one raises ImproperlyConfigured, with one line that names it."""

import os
import re
import secrets
import warnings
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured
from django.http.request import host_validation_re
from filelock import FileLock
from platformdirs import user_data_path

from games.database import ANSWER_SECONDS

SHORTEST_SECRET_KEY = 32
SQLITE_FILE = "tictactoe.sqlite3"
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
YES, NO = ("on", "yes", "true", "1"), ("off", "no", "false", "0")


def text(name: str, default: str = "") -> str:
    # Compose files pass an unset variable on as an empty one.
    return os.environ.get(name, "").strip() or default


def unquoted(name: str, default: str = "") -> str:
    """Strip the quotes that Windows' `set` and Docker's env files keep. Only a secret could really have them."""
    return text(name).strip("\"'") or default


def number(name: str, default: int, *, least: int = 1, most: int = 10**9) -> int:
    value = unquoted(name, str(default))
    if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def flag(name: str, default: bool = False) -> bool:
    value = unquoted(name, str(default)).lower()
    if value not in YES + NO:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in YES


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = unquoted(name, default).upper()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def data_dir() -> Path:
    # Earlier versions took quotes literally, and a site that was made that way is still there.
    if (as_typed := text("TICTACTOE_DATA_DIR")) and os.path.exists(Path(as_typed, SQLITE_FILE)):  # noqa: PTH110
        return Path(as_typed).absolute()
    path = Path(unquoted("TICTACTOE_DATA_DIR") or user_data_path("tictactoe", appauthor=False))
    return path.expanduser().absolute()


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
    url = _url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host/name")
    if url is None:
        prepare_data_dir(folder)
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / SQLITE_FILE,
            "CONN_MAX_AGE": None,  # A new connection would read the whole schema again, for every page.
            "OPTIONS": {
                # Without IMMEDIATE, racing writers fail at once with "database is locked".
                "transaction_mode": "IMMEDIATE",
                "timeout": ANSWER_SECONDS,
                # The default cache of 2 MB cannot hold the index that a large site's totals are counted from.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-16000",
            },
        }
    _require_extra("DATABASE_URL", "psycopg_pool")
    config: dict[str, Any] = environ.Env.db_url_config(unquoted("DATABASE_URL"))
    if (host := url.netloc.rpartition("@")[2]).upper().startswith("%2F"):
        config["HOST"] = unquote(host.partition(":")[0])  # A socket's folder, as libpq spells it.
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the database's name.")
    from games.database.postgres import ConnectionWithDeadline

    pool = {
        "connection_class": ConnectionWithDeadline,
        "min_size": 2,
        "max_size": number("TICTACTOE_DATABASE_CONNECTIONS", 12, least=4),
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
    return unquoted("REDIS_URL")


def public_url() -> SplitResult | None:
    example = "https://play.example.org"
    url = _url("TICTACTOE_PUBLIC_URL", ("http", "https"), example)
    if url is None:
        return None
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured(f"TICTACTOE_PUBLIC_URL must look like {example}, with no path.")
    # As browsers send it in Origin and Host: in ASCII, and without the scheme's own port.
    port = "" if url.port in (None, 443 if url.scheme == "https" else 80) else f":{url.port}"
    return url._replace(netloc=_ascii_host(url.hostname) + port, path="")


def _ascii_host(name: str) -> str:
    with suppress(idna.IDNAError):
        host = f"[{name}]" if ":" in name else name.removesuffix(".")
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        if host_validation_re.match(host):
            return host
    raise ImproperlyConfigured(f"TICTACTOE_PUBLIC_URL has a host name that browsers cannot use: {name!r}.")


def hsts_scope() -> tuple[bool, bool]:
    """Return whether HSTS covers subdomains, and whether it asks to be preloaded."""
    subdomains, preload = flag("TICTACTOE_HSTS_SUBDOMAINS"), flag("TICTACTOE_HSTS_PRELOAD")
    if preload and not subdomains:
        raise ImproperlyConfigured("TICTACTOE_HSTS_PRELOAD needs TICTACTOE_HSTS_SUBDOMAINS, as browsers' lists do.")
    return subdomains, preload


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        words = unquoted("TICTACTOE_TRUSTED_PROXIES").replace(",", " ").split()
        return [ip_network(word, strict=False) for word in words]
    except ValueError as error:
        raise ImproperlyConfigured(f"TICTACTOE_TRUSTED_PROXIES must list addresses: {error}.") from None


def header_name(name: str) -> str:
    value = unquoted(name).lower()
    if not re.fullmatch(r"[a-z0-9-]*", value):
        raise ImproperlyConfigured(f"{name} must be a header's name, such as X-Real-IP, not {value!r}.")
    return value


def hosts(name: str) -> list[str]:
    words = unquoted(name).lower().replace(",", " ").split()
    if not all(host_validation_re.match(word) for word in words):
        raise ImproperlyConfigured(f"{name} must list host names, as in push.example.org,.example.net:8443.")
    return words


def mail() -> dict[str, Any]:
    """Return Django's EMAIL_* settings; none where the operator has not set up mail."""
    url = _url("EMAIL_URL", tuple(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
    if url is None:
        return {}
    if not text("TICTACTOE_PUBLIC_URL"):
        # Or a forged Host header would decide where a reset link points.
        raise ImproperlyConfigured("TICTACTOE_PUBLIC_URL must be set along with EMAIL_URL.")
    with warnings.catch_warnings(action="ignore"):
        config = dict(environ.Env.email_url_config(unquoted("EMAIL_URL")))
    if url.scheme not in MAIL_PORTS:
        return config
    if not url.hostname:
        raise ImproperlyConfigured("EMAIL_URL must name the mail server, as in smtp+tls://user:password@host:587.")
    config["EMAIL_BACKEND"] = "tictactoe_site.smtp.Backend"
    if url.scheme == "smtps":
        config["EMAIL_BACKEND"] = "tictactoe_site.smtp.ImplicitTlsBackend"
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config | {"EMAIL_PORT": url.port or MAIL_PORTS[url.scheme]}


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (value := unquoted(name)):
        return None
    with suppress(ValueError):
        url = urlsplit(value)
        # These end the host, so a password that has one leaves its @ behind in the path or the fragment.
        is_cut_short = url.netloc and "@" in url.path + url.fragment
        if url.scheme in schemes and url.port != 0 and not is_cut_short:
            return url
    # The value may hold a password, so it is never repeated.
    hint = " In a password, write / as %2F, # as %23, ? as %3F, @ as %40 and [ as %5B." if "@" in value else ""
    raise ImproperlyConfigured(f"{name} must look like {example}.{hint}")


def _require_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f'{name} needs more packages: in the checkout, pip install ".[hosted]".')


def _unwritable(path: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {path} ({error.strerror}). Set TICTACTOE_DATA_DIR to another."
    )
