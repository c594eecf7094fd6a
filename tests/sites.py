from harness.site import Site


class QuickSite(Site):
    """A real server or command, on the settings of tests/served_settings.py."""

    def __init__(self, folder, **settings):
        super().__init__(folder, DJANGO_SETTINGS_MODULE="tests.served_settings", **settings)
