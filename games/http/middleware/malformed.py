"""Requests that no browser sends, and that Django or the database would meet with an exception."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.http import errors

ROW_ID = re.compile("[0-9]{1,18}")


def is_malformed(request: HttpRequest) -> bool:
    try:
        urlsplit(f"//{request.get_host()}").port  # noqa: B018
    except ValueError:
        return True
    if (request.encoding or "utf-8").lower() != "utf-8":
        return True
    return "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


class MalformedRequests(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return errors.malformed() if is_malformed(request) or _selects_no_row(request) else None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        # A value that no column can hold, such as text with NUL in it on PostgreSQL.
        return errors.malformed() if isinstance(exception, DataError) else None


def _selects_no_row(request: HttpRequest) -> bool:
    is_admin_form = request.method == "POST" and request.path.startswith("/admin/")
    return is_admin_form and not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME)))
