"""Throwaway PostgreSQL, Redis, Caddy and nginx."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import trustme

from harness.processes import LOOPBACK, Server
from harness.site import ROOT


def find_program(name: str) -> str | None:
    """Return a program's path. Debian keeps PostgreSQL's server programs off the PATH, and nginx off most users'."""
    on_path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return on_path or max(map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}")), default=None)


class Postgres(Server):
    options: Sequence[str] = ()

    def __init__(self) -> None:
        # Its own folder, because PostgreSQL refuses to run as root, and another user cannot enter pytest's.
        super().__init__(Path(tempfile.mkdtemp(prefix="tictactoe-postgres-")))
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.run_as = {"user": "nobody"}
        self._numbers = count(1)
        initdb = [str(find_program("initdb")), "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run([*initdb, "--locale=C.UTF-8"], cwd=self.folder, check=True, capture_output=True, **self.run_as)

    def command(self) -> Sequence[str]:
        program = str(find_program("postgres"))
        return [program, "-D", "data", "-h", LOOPBACK, "-p", str(self.port), "-k", "", *self.options]

    def is_ready(self) -> bool:
        return "ready to accept connections" in self.log

    def url(self, database: str = "postgres") -> str:
        return f"postgres://postgres@{LOOPBACK}:{self.port}/{database}"

    def new_database(self, copy_of: str | None = None) -> str:
        """Make a database and return its URL. It is empty, unless the URL of one to copy is given."""
        import psycopg

        name = f"site_{next(self._numbers)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}".encode())
        return self.url(name)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)  # SIGTERM would wait for every client to leave.
        self.process.wait(30)

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class HastyPostgres(Postgres):
    """PostgreSQL for tests, which waits for no disk and compiles no query."""

    options = ("-c", "fsync=off", "-c", "jit=off")


class Redis(Server):
    options: Sequence[str] = ()

    def command(self) -> Sequence[str]:
        return ["redis-server", "--bind", LOOPBACK, "--port", str(self.port), "--save", "", *self.options]

    @property
    def url(self) -> str:
        return f"redis://{LOOPBACK}:{self.port}/0"


class Caddy(Server):
    """The shipped Caddyfile, for https://localhost, with Caddy's internal certificates."""

    def __init__(self, folder: Path, upstream_port: int) -> None:
        super().__init__(folder)
        http_port = self.reserve_port()
        options = (f"default_bind {LOOPBACK}", f"http_port {http_port}", "local_certs", "skip_install_trust")
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "TICTACTOE_PUBLIC_URL": self.url,
            "TICTACTOE_UPSTREAM": f"{LOOPBACK}:{upstream_port}",
            "CADDY_OPTIONS": "\n".join(options),
        }

    @property
    def url(self) -> str:
        return f"https://localhost:{self.port}"

    def command(self) -> Sequence[str]:
        return ["caddy", "run", "--adapter", "caddyfile", "--config", str(ROOT / "deploy" / "Caddyfile")]

    def is_ready(self) -> bool:
        return "certificate obtained successfully" in self.log


class Nginx(Server):
    """The shipped nginx.conf, with each key of `changes` replaced by its value."""

    def __init__(self, folder: Path, upstream_port: int, changes: Mapping[str, str]) -> None:
        super().__init__(folder)
        certificate = trustme.CA().issue_cert("localhost")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "both.pem")
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        site = re.sub(r"/etc/ssl/tictactoe\.\w+", str(folder / "both.pem"), site)
        addresses = {"listen 443": f"listen {LOOPBACK}:{self.port}", ":8000": f":{upstream_port}"}
        for old, new in (addresses | dict(changes)).items():
            if old not in site:
                raise ValueError(f"nginx.conf has no {old!r}")
            site = site.replace(old, new)
        temporary = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        heading = "daemon off; master_process off; pid nginx.pid; events {}"
        (folder / "nginx.conf").write_text(f"{heading} http {{ {temporary}\n{site} }}")

    def command(self) -> Sequence[str]:
        return [str(find_program("nginx")), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]
