from types import SimpleNamespace

from games import limits
from games.limits import MessageAllowance


def test_a_client_may_send_a_burst_of_two_seconds_messages_and_then_the_steady_rate(settings, monkeypatch):
    settings.MESSAGES_PER_SECOND = 5
    clock = SimpleNamespace(monotonic=lambda: clock.now, now=0)
    monkeypatch.setattr(limits, "time", clock)
    allowance = MessageAllowance()
    allowed = []
    for seconds in (0, 1, 60):
        clock.now = seconds
        allowed.append(sum(allowance.spend() for _ in range(30)))
    assert allowed == [10, 5, 10]
