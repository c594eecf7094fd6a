import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe_site.settings")
pages = get_asgi_application()

from games.live.routing import build_application  # noqa: E402  Models load only after Django is set up.

application = build_application(pages)
