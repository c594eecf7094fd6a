import psutil

from harness.client import Visitor
from harness.processes import wait_until
from harness.program import Program
from tests.sites import QuickSite

CROWD = 256
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"


def test_a_crowd_of_waiting_programs_holds_no_threads_or_connections(tmp_path, hosted):
    with QuickSite(tmp_path, **hosted) as site:
        host = Visitor(site.port)
        path = host.request("/tournaments/new/", {"programs": "on"}).headers["Location"]
        programs = [Program(site.port).join(path) for _ in range(CROWD)]
        waits = [program.start_waiting() for program in programs]
        # Its lane is first come, first served, so by this answer the others are waiting.
        assert programs[0].ask("GET", "state") == programs[0].state
        wait_until(lambda: psutil.Process(site.process.pid).num_threads() < 30, 5)
        assert site.query(CONNECTIONS)[0][0] < 30
        host.request(f"{path}host/", {"action": "finish"})
        assert all(program.answer_to(wait)["is_done"] for program, wait in zip(programs, waits, strict=True))
    assert "Traceback" not in site.log
