from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Tic-tac-toe")

    def ready(self) -> None:
        from games.web import inbox, live, replay

        live.KINDS |= inbox.TOPICS | replay.TOPICS
