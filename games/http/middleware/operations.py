"""/healthz, /readyz and /metrics."""

from collections.abc import Callable
from http import HTTPStatus
from uuid import uuid4

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from games import metrics
from games.database import cause_of
from games.http.errors import note_outage
from games.redis import through_redis

View = Callable[[HttpRequest], HttpResponseBase]


def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def readiness(request: HttpRequest) -> HttpResponse:
    """Say whether a move could be saved. Games go on without Redis, so only the database decides the status."""
    checks = {"database": "ok"}
    try:
        _write_nothing()
    except DatabaseError as error:
        note_outage(request, "The readiness check", error)
        checks = {"database": "down", "cause": cause_of(error)}
    if settings.REDIS_URL:
        checks["redis"] = "ok" if through_redis(lambda redis: redis.ping()) else "down"
    return JsonResponse(checks, status=HTTPStatus.OK if checks["database"] == "ok" else HTTPStatus.SERVICE_UNAVAILABLE)


@transaction.atomic
def _write_nothing() -> None:
    """Make a write that leaves no trace. Reading alone would miss a full disk, or a lock that is never let go."""
    Session.objects.create(session_key=uuid4().hex, expire_date=timezone.now()).delete()


def prometheus(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse(status=HTTPStatus.NOT_FOUND)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


PROBES: dict[str, View] = {"/healthz": health, "/readyz": readiness, "/metrics": prometheus}


def probes(get_response: View) -> View:
    """Answer probes ahead of the host and https checks, because a monitor asks by address, over plain http."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        answer: View = PROBES.get(request.path.removesuffix("/"), get_response)
        return answer(request)

    return middleware
