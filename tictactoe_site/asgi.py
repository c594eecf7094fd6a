import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe_site.settings")
django.setup(set_prefix=False)

from games.server.application import Site  # noqa: E402  Models load only after Django is set up.

application = Site()
