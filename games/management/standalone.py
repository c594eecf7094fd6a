from collections.abc import Callable, Sequence

from django.core.management import BaseCommand


def listed(main: Callable[[Sequence[str]], None]) -> type[BaseCommand]:
    """Put a program in `tictactoe help`. The `tictactoe` command itself runs it without Django."""

    class Command(BaseCommand):
        def run_from_argv(self, argv: list[str]) -> None:
            main(argv[2:])

        def print_help(self, prog_name: str, subcommand: str) -> None:
            main(["--help"])

    return Command
