"""The settings of a `QuickSite`: the site's own, with shorter waits, fixed lots and cheap passwords."""

import gc
from datetime import timedelta

# Starting up makes many objects and little garbage. A worker chooses its own thresholds once it is serving.
gc.set_threshold(100_000)

from games.tournaments.pace import Pace  # noqa: E402
from tictactoe_site.settings import *  # noqa: E402, F403

# Only waits that nobody has to beat are shortened. Leases and deadlines keep their margins, for a busy machine.
COMPUTER_PAUSE_SECONDS = 0
TOURNAMENT_PACE = Pace(first_countdown=timedelta(seconds=1), countdown=timedelta(seconds=1))
TOURNAMENT_LOTS = "tests.lots.InOrder"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
