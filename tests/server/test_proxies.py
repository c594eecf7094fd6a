from ipaddress import ip_network

import pytest

from games.server.proxies import as_the_visitor_sent_it


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("198.51.100.7", "192.0.2.1", ("198.51.100.7", "http")),
        ("10.0.0.2", "192.0.2.1", ("192.0.2.1", "https")),
        ("10.0.0.2", "203.0.113.9, 192.0.2.1, 10.0.0.3", ("192.0.2.1", "https")),
        ("10.0.0.2", "nonsense", ("10.0.0.2", "https")),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(settings, peer, forwarded, expected):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = as_the_visitor_sent_it({"type": "http", "client": (peer, 1), "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == expected
