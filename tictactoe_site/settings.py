"""One settings file for a laptop and a public host. docs/settings.md lists what the environment can set."""

import sys
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

import tictactoe_site
from games.live.timings import Timings
from games.tournaments.pace import Pace
from tictactoe_site import environment as env
from tictactoe_site import image
from tictactoe_site.assets import ASSETS, edition
from tictactoe_site.logs import is_not_a_503

# Where the site runs

_public = env.public_url()
_https = _public is not None and _public.scheme == "https"

DEBUG = False
VERSION = tictactoe_site.VERSION
IN_OUR_IMAGE = image.is_running()
DATA_DIR = env.data_dir()
PORT = env.number("PORT", 8000, most=65535)
PUBLIC_URL = _public.geturl() if _public else ""
TRUSTED_PROXIES = env.trusted_proxies()
CLIENT_ADDRESS_HEADER = env.header_name("TICTACTOE_CLIENT_ADDRESS_HEADER")
REDIS_URL = env.redis_url()
DATABASES = {"default": env.database(DATA_DIR)}
SECRET_KEY = env.secret_key(DATA_DIR, public=_https)

# It carries messages between workers. Without Redis there is only one.
CHANNEL_LAYERS: dict[str, Any] = {}
if REDIS_URL:
    # The pub/sub layer, unlike the core one, survives a Redis restart.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
    }

_mail = env.mail()
MAIL_ENABLED = bool(_mail)
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("TICTACTOE_FROM_EMAIL", f"tictactoe@{_public.hostname if _public else 'localhost'}")
PUSH_ENABLED = env.flag("TICTACTOE_PUSH", default=True)
PUSH_HOSTS = env.hosts("TICTACTOE_PUSH_HOSTS")

BACKUPS_KEPT = env.number("TICTACTOE_BACKUPS_KEPT", 7, least=0)
FIRST_ADMIN_USER = env.unquoted("TICTACTOE_ADMIN_USER")
FIRST_ADMIN_PASSWORD = env.text("TICTACTOE_ADMIN_PASSWORD")
METRICS_TOKEN = env.text("TICTACTOE_METRICS_TOKEN")

# Limits. Sixty people behind one address stay well inside each.

MAX_REQUEST_BYTES = env.number("TICTACTOE_MAX_REQUEST_BYTES", 65_536)
MAX_MESSAGE_BYTES = env.number("TICTACTOE_MAX_MESSAGE_BYTES", 1_024)
MAX_UNSENT_BYTES = env.number("TICTACTOE_MAX_UNSENT_BYTES", 262_144)
SLOW_CLIENT_SECONDS = env.number("TICTACTOE_SLOW_CLIENT_SECONDS", 40)
# On Windows the event loop fails at 512 sockets, and needs a few for itself.
MAX_CONNECTIONS = env.number("TICTACTOE_MAX_CONNECTIONS", 480 if sys.platform == "win32" else 0, least=0)
MESSAGES_PER_SECOND = env.number("TICTACTOE_MESSAGES_PER_SECOND", 50)
SOCKETS_PER_ADDRESS = env.number("TICTACTOE_SOCKETS_PER_ADDRESS", 1_000)
WATCHERS_PER_MATCH = env.number("TICTACTOE_WATCHERS_PER_MATCH", 500)
MATCHES_PER_MINUTE = env.number("TICTACTOE_MATCHES_PER_MINUTE", 600)
NEXT_GAMES_PER_MINUTE = PUZZLES_PER_MINUTE = KEPT_ANSWERS_PER_MINUTE = max(3_000, 5 * MATCHES_PER_MINUTE)
# Counted apart, so that a program that runs wild keeps no person out. A site that allows more matches allows more.
GUESTS_PER_HOUR = PROGRAMS_PER_HOUR = env.number("TICTACTOE_PLAYERS_PER_HOUR", max(600, MATCHES_PER_MINUTE))
SIGNUPS_PER_HOUR = env.number("TICTACTOE_SIGNUPS_PER_HOUR", 300, least=0)
RESETS_PER_HOUR = SIGNUPS_PER_HOUR or 300
WRONG_CODES_PER_MINUTE = env.number("TICTACTOE_WRONG_CODES_PER_MINUTE", 300)
CHALLENGES_PER_HOUR = env.number("TICTACTOE_CHALLENGES_PER_HOUR", 30)
TOURNAMENTS_PER_HOUR = env.number("TICTACTOE_TOURNAMENTS_PER_HOUR", 120)
REACTIONS_PER_MINUTE = 12
SIGN_INS_PER_HOUR = 300
BLOCKS_PER_HOUR = 60
SUBSCRIPTIONS_PER_HOUR = 600
QUEUED_COMPUTER_MOVES = env.number("TICTACTOE_QUEUED_COMPUTER_MOVES", 200)
COMPUTER_PROCESSES = env.number("TICTACTOE_COMPUTER_PROCESSES", 2, most=60)
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES

# Durations and lots. The environment cannot set these. Tests do, so as not to wait for them or guess.

WORKER_TIMINGS = Timings()
# Outlasts a reload, two sweeps, and the refresh of a page without JavaScript.
PRESENCE_SECONDS = 4.5
# Outlasts the way from a club's page to a game, and a phone that is put down for a moment.
CLUB_PRESENCE_SECONDS = 15
# A move that was sent with time still showing must be able to arrive.
CLOCK_GRACE = timedelta(seconds=2)
# An answer that lands with your own mark is hard to follow.
COMPUTER_PAUSE_SECONDS = 0.3
# If its worker dies, a move that the computer was thinking about waits this long for another.
COMPUTER_LEASE = timedelta(seconds=4)
# People's moves come first. Then come ratings, which take locks, the computer and backups, and hints and reviews.
RATING_NICENESS = 5
COMPUTER_NICENESS = BACKUP_NICENESS = 10
ADVICE_NICENESS = 19
TOURNAMENT_PACE = Pace()
TOURNAMENT_LOTS = "random.Random"

# The application

INSTALLED_APPS = [
    "games",  # First, so that its createsuperuser replaces auth's.
    "games.alerts",
    "games.tournaments",
    "games.puzzles",
    "games.clubs",
    "tictactoe_site.admin.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    "games.http.middleware.operations.probes",
    "games.http.middleware.only_json.OnlyJson",
    "games.http.middleware.setup_faults.WrongHost",
    "games.http.middleware.malformed.MalformedRequests",
    "django.middleware.security.SecurityMiddleware",
    "games.http.languages.OwnLanguage",
    "games.http.middleware.pages.PageCompression",
    "games.http.middleware.pages.PageHeaders",
    "games.http.cookies.InheritedCookies",
    "games.http.middleware.presses.ActOnce",
    "games.http.middleware.pages.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.identity.middleware.Identity",
    "games.web.members_only.MembersOnly",
    "games.alerts.web.EndWithSignOut",
    "games.http.middleware.pages.Refusals",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tictactoe_site.urls"
ASGI_APPLICATION = "tictactoe_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.site.page_context",
            ],
        },
    }
]

FORM_RENDERER = "games.web.form_rendering.Renderer"

STATIC_URL = "/static/"
EDITION = edition()
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "games.http.static.EditionStorage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
LOCALE_PATHS = [Path(__file__).resolve().parent / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

# People

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTH_PASSWORD_VALIDATORS.append({"NAME": "games.services.accounts.FollowNewPassword"})
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "games.identity.sessions"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
# Browsers share cookies between the ports of a host, so each site has names of its own.
COOKIE_PREFIX = "tictactoe_" + sha256(f"cookies {SECRET_KEY} {DATABASES['default']['NAME']}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}_sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}_csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}_language"
MESSAGE_STORAGE = "games.http.cookies.Messages"

# One name from one address: a classroom is not locked out, and nor is the name's owner elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "games.web.accounts.attempted_username"
AXES_LOCKOUT_CALLABLE = "games.http.errors.locked_out"

# Security. A LAN address is plain http, where browsers would drop Secure cookies.

if _public:
    ALLOWED_HOSTS = [_public.netloc.removesuffix(f":{_public.port}")]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
else:
    ALLOWED_HOSTS = ["*"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _public.netloc if _public else None
SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = env.hsts_scope()
# Django recommends both. They reach beyond this site and take months to undo, so they are the operator's choice.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# Browsers ignore this header on plain http, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CSRF_FAILURE_VIEW = "games.http.middleware.setup_faults.csrf_failure"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "tictactoe_site.logs.RedactingFormatter"}},
    "filters": {"no 503s": {"()": "django.utils.log.CallbackFilter", "callback": is_not_a_503}},
    "handlers": {"stdout": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "redacting"}},
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "games": {
            "level": env.choice("TICTACTOE_LOG_LEVEL", "INFO" if _public else "WARNING", ("INFO", "WARNING", "ERROR"))
        },
        # The request log already has every 4xx.
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["no 503s"]},
        # Its warnings repeat what was typed as a username, which is sometimes a password.
        "axes": {"level": "ERROR"},
        # These repeat an outage every second, with tracebacks. The site names its cause once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
