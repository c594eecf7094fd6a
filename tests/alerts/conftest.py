from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.live import presence
from tests.alerts.service import PushService


@pytest.fixture
def service(tmp_path, monkeypatch, settings):
    with PushService(tmp_path) as running:
        monkeypatch.setenv("SSL_CERT_FILE", running.settings["SSL_CERT_FILE"])
        settings.PUSH_HOSTS = [running.host]
        yield running


@pytest.fixture
def later(monkeypatch):
    def move_on(**time):
        moment = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        monkeypatch.setattr(presence, "time", SimpleNamespace(time=moment.timestamp))

    return move_on
