from harness.client import Visitor
from harness.processes import wait_until
from tests.alerts.service import HANG, PushService
from tests.sites import QuickSite


def test_alerts_are_sent_once_past_a_hanging_service_and_through_a_restore(tmp_path, hosted):
    with PushService(tmp_path) as service:
        site = QuickSite(tmp_path, workers=2, **hosted | service.settings)
        with site:
            hosts = {name: Visitor(site.port) for name in ("hangs", "works", "fails")}
            service.answers |= {"hangs": (HANG, {}), "fails": (503, {})}
            for name, visitor in hosts.items():
                path = visitor.start_match()
                assert visitor.request("/alerts/", service.subscription(name)).status == 200
                Visitor(site.port).join(path, "Ben")
                wait_until(lambda name=name: service.received[name])
            wait_until(lambda: site.query("SELECT 1 FROM alerts_push WHERE attempts > 0"))
        assert site.run("backup", tmp_path / "backup").returncode == 0

        failures = len(service.received["fails"])
        service.answers.clear()
        restored = QuickSite(tmp_path / "restored", **service.settings)
        assert restored.run("restore", tmp_path / "backup").returncode == 0
        with restored:
            wait_until(lambda: len(service.received["fails"]) > failures)
        assert service.titles("works") == ["Ben has joined. Your turn"]
        assert len({message["signer"] for messages in service.received.values() for message in messages}) == 1
