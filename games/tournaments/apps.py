from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.tournaments.topics import TOPICS
        from games.web import live

        live.KINDS |= TOPICS
