"""/healthz, /readyz and /metrics."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.decorators import async_only_middleware
from prometheus_client import CONTENT_TYPE_LATEST

from games.models import Pulse
from games.realtime import metrics
from games.realtime.shared import through_redis

AsyncView = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def readiness(request: HttpRequest) -> HttpResponse:
    """Games go on without Redis, so only the database decides the status."""
    checks = {"database": "ok"}
    try:
        Pulse.objects.exists()
    except DatabaseError:
        checks["database"] = "down"
    if settings.REDIS_URL:
        checks["redis"] = "ok" if through_redis(lambda redis: redis.ping()) else "down"
    return JsonResponse(checks, status=HTTPStatus.OK if checks["database"] == "ok" else HTTPStatus.SERVICE_UNAVAILABLE)


def prometheus(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse(status=HTTPStatus.NOT_FOUND)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


PROBES = {"/healthz": health, "/readyz": readiness, "/metrics": prometheus}


@async_only_middleware
def probes(get_response: AsyncView) -> AsyncView:
    """Answers ahead of the host and https checks, because a monitor asks by address, over plain http."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        probe = PROBES.get(request.path.removesuffix("/"))
        return await (sync_to_async(probe)(request) if probe else get_response(request))

    return middleware
