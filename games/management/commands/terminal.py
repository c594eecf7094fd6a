from django.core.management import BaseCommand

from games import terminal


class Command(BaseCommand):
    """Puts the terminal game in `tictactoe help`. The `tictactoe` command itself runs it without Django."""

    def run_from_argv(self, argv: list[str]) -> None:
        terminal.main(argv[2:])

    def print_help(self, prog_name: str, subcommand: str) -> None:
        terminal.main(["--help"])
