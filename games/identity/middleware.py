from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from games.database import OUTAGE_ERRORS
from games.http import errors
from games.http.cookies import own_name
from games.identity import browser
from games.live.bus import close_sockets_of

# static/js/identity.js reloads a page when this changes.
WHO_COOKIE = own_name("who")


class Identity(MiddlewareMixin):
    """Keeps a browser's session alive, and tells its other tabs and sockets when it becomes someone else."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code >= 500:
            return response
        try:
            browser.renew_session(request)
            if request.method == "POST":
                self._tell_other_tabs(request, response)
        except OUTAGE_ERRORS as error:
            return errors.after_outage(request, error)
        return response

    def _tell_other_tabs(self, request: HttpRequest, response: HttpResponseBase) -> None:
        if getattr(request.session, "needs_new_key", False):
            request.session.cycle_key()
        # Signing in or out, here or in admin, replaces the session's key.
        old_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if old_key and old_key != request.session.session_key:
            close_sockets_of(old_key)
        if request.session.modified:
            response.set_cookie(WHO_COOKIE, browser.fingerprint(request), secure=request.is_secure(), samesite="Lax")
