import logging

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.realtime.publishing import close_sockets_of
from games.services.refusals import Refusal
from games.web import errors, identity

logger = logging.getLogger(__name__)

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class PageCompression(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Django gzips each chunk of an async stream separately, and browsers stop after the first.
        return response if response.streaming else super().process_response(request, response)


class PageHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # Every page is personal or live, and the Back button must not show an old board.
        add_never_cache_headers(response)
        return response


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # A poll sent just before a sign-in in another tab carries the old key. Django would answer it by deleting
        # the cookie, which by then holds the new one.
        if request.method != "POST" and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class Identity(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code >= 500:
            return response
        identity.settle(request)
        # Signing in or out, here or in admin, replaces the session's key.
        old_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if request.method == "POST" and old_key and old_key != request.session.session_key:
            close_sockets_of(old_key)
        return response


class Refusals(MiddlewareMixin):
    """Turns a refusal that no view had a better place for, or a database outage, into a page."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return errors.refused(request, exception)
        if isinstance(exception, OperationalError | InterfaceError):
            logger.error("The database is not answering: %s", exception)
            return errors.unavailable()
        return None
