"""The `tictactoe` command, which is also `manage.py`."""

import os
import sys


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)  # As a shell reports Ctrl-C, and without a traceback.


def _run() -> None:
    if sys.argv[1:2] == ["terminal"]:
        # Ahead of Django, whose settings would create the data folder.
        from games import terminal

        terminal.main(sys.argv[2:])
        return

    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tictactoe_site.settings")
    try:
        # Loaded here, because Django would hold a mistake back and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
