"""One push, to its push service. Nothing here touches the database."""

from contextlib import closing, suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPSConnection
from types import SimpleNamespace
from typing import Any, NamedTuple

from django.utils import timezone

from games.alerts.models import Push, SigningKeys

ANSWER_SECONDS = 10
SIGNATURE_SECONDS = 12 * 3600


class Answer(NamedTuple):
    status: int
    """0 if there was none."""
    retry_after: timedelta | None = None


def deliver(push: Push, keys: SigningKeys) -> Answer:
    """Send a push, and return its service's answer.

    http.client follows no redirect, so the push goes to the host that was checked, or nowhere.
    """
    to = push.subscription
    body, headers = _sealed(push, keys)
    seconds_left = max(0, int((push.expires_at - timezone.now()).total_seconds()))
    headers |= {"TTL": str(seconds_left), "Topic": push.tag, "Urgency": "high"}
    try:
        with closing(HTTPSConnection(to.host, timeout=ANSWER_SECONDS)) as connection:
            connection.request("POST", to.endpoint.removeprefix(f"https://{to.host}"), body, headers)
            response = connection.getresponse()
            return Answer(response.status, _read_retry_after(response.getheader("Retry-After", "")))
    except (OSError, HTTPException):
        return Answer(0)


def _sealed(push: Push, keys: SigningKeys) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPush, WebPushSubscription

    to = push.subscription
    sealer = WebPush(keys.private_pem.encode(), keys.public_pem.encode())
    address = WebPushSubscription.model_validate(
        {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    )
    body = sealer.get(push.message, address, to.contact).encrypted
    # Signed apart, because the library would leave a port out of the audience.
    origin: Any = SimpleNamespace(scheme="https", host=to.host)
    signature = sealer.vapid.get_authorization_header(origin, to.contact, SIGNATURE_SECONDS)
    return body, {
        "Authorization": signature,
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }


def _read_retry_after(header: str) -> timedelta | None:
    with suppress(ValueError, TypeError, OverflowError):
        return timedelta(seconds=int(header)) if header.isdecimal() else parsedate_to_datetime(header) - timezone.now()
    return None
