from typing import Any

from django.core.management.commands import makemessages

# Admin stays in English.
IGNORED = [
    *("games/admin", "templates/admin", "games/*/admin.py", "templates/*/in_admin.html", "tictactoe_site/admin.py"),
    *("games/models/site.py", "games/templatetags/status.py", "benchmarks", "harness", "tests", "dist"),
]


class Command(makemessages.Command):
    """Django's own, with this project's choices. Line numbers and guessed translations would only be noise."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        choices = {"ignore_patterns": IGNORED, "add_location": "file", "no_obsolete": True, "no_wrap": True}
        super().handle(*args, **options | choices)
