from contextlib import nullcontext

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import add_never_cache_headers, get_max_age
from django.utils.deprecation import MiddlewareMixin

from games.database import OUTAGE_ERRORS, without_waiting_for_the_lock
from games.faults import log_failure
from games.http import errors
from games.http.scripts import watchdog_hash
from games.refusals import Refusal

CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; script-src 'self' {watchdog_hash()}; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class PageCompression(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Django gzips each chunk of an async stream separately, and browsers stop after the first.
        return response if response.streaming else super().process_response(request, response)


class PageHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        if get_max_age(response):
            del response["Vary"]  # Its address names all that it depends on.
        else:
            # Every page is personal or live, and the Back button must not show an old board.
            add_never_cache_headers(response)
        return response


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_form = request.method == "POST"
        try:
            response = self._save(request, response, is_urgent=is_form)
        except OUTAGE_ERRORS as error:
            if is_form:
                return errors.after_outage(request, error)
            # A visit only renews its session, and the next one can do that.
            log_failure("Renewing a session", error)
        # A poll sent just before a sign-in in another tab carries the old key. Django would answer it by deleting
        # the cookie, which by then holds the new one.
        if not is_form and request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    def _save(self, request: HttpRequest, response: HttpResponse, *, is_urgent: bool) -> HttpResponse:
        may_wait = is_urgent or not request.session.modified
        try:
            with nullcontext() if may_wait else without_waiting_for_the_lock():
                return super().process_response(request, response)
        except SessionInterrupted as interruption:
            # Django takes any error from the database for a session that was deleted meanwhile.
            cause = interruption.__context__ and interruption.__context__.__context__
            raise cause if isinstance(cause, OUTAGE_ERRORS) else interruption from None


class Refusals(MiddlewareMixin):
    """Turns a refusal that no view had a better place for, or a database outage, into a page."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return errors.refused(request, exception)
        if isinstance(exception, OUTAGE_ERRORS):
            return errors.after_outage(request, exception)
        return None
