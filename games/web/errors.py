from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.realtime import metrics
from games.services.refusals import Reason, Refusal


def report(reason: Reason) -> dict[str, str]:
    """Count a refusal, and describe it for the browser."""
    metrics.refusals.labels(reason.code).inc()
    return {"code": reason.code, "message": str(reason.value)}


def status_for(reason: Reason) -> HTTPStatus:
    if reason.is_limit:
        return HTTPStatus.TOO_MANY_REQUESTS
    if reason is Reason.MALFORMED:
        return HTTPStatus.BAD_REQUEST
    return HTTPStatus.FORBIDDEN if reason in (Reason.WATCHING, Reason.SUSPENDED) else HTTPStatus.CONFLICT


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    template = "429.html" if refusal.reason.is_limit else "403.html"
    return render(request, template, report(refusal.reason), status=status_for(refusal.reason))


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    return refused(request, Refusal(Reason.TOO_MANY_SIGN_INS))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That form has expired, or this browser refuses cookies. Go back, reload, and try again.")
    return render(request, "403.html", {"message": message}, status=HTTPStatus.FORBIDDEN)


def unavailable() -> HttpResponse:
    # Without the request, whose user would be looked up in the database.
    return HttpResponse(render_to_string("500.html"), status=HTTPStatus.SERVICE_UNAVAILABLE)
