from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage


class EditionStorage(StaticFilesStorage):
    """Names scripts and styles by their edition, so that no page runs with an older one from a browser's cache.

    The edition is a folder, which scripts that import each other then share.
    """

    def url(self, name: str | None) -> str:
        return super().url(f"{settings.EDITION}/{name}" if name and name.startswith(("js/", "css/")) else name)
