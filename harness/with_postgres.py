"""Runs a command with TEST_DATABASE_URL naming a throwaway PostgreSQL: `python -m harness.with_postgres COMMAND`."""

import os
import subprocess
import sys

from harness.services import HastyPostgres, find_program


def main(command: list[str]) -> int:
    if not find_program("initdb"):
        print("PostgreSQL is not installed: on Debian, `apt-get install postgresql`.", file=sys.stderr)
        return 1 if os.environ.get("CI") else 0
    with HastyPostgres() as postgres:
        return subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": postgres.new_database()})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
