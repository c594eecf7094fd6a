from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "games.api"

    def ready(self) -> None:
        from games.api.state import TOPICS
        from games.web import live

        live.KINDS |= TOPICS
