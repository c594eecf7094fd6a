"""Cookies under this site's own names, and carrying a browser over from the names that it knew before."""

import re
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.messages.storage.base import Message
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from games.database import OUTAGE_ERRORS
from games.http import errors

# Django's default, which earlier versions used; and this site's under another key or database, as before a restore.
FORMER_SESSION_COOKIE = re.compile(r"(tictactoe_\w+_)?sessionid")
FORMER_CSRF_COOKIE = "csrftoken"
# In place of no cookie, so that a browser which has signed out or started afresh inherits nothing again.
NOBODY = "none"
MOST_CANDIDATES = 20


def own_name(purpose: str) -> str:
    return f"{settings.COOKIE_PREFIX}_{purpose}"


def remember(response: HttpResponseBase, name: str, choice: str) -> None:
    """Have a browser keep a choice of its reader's, which needs no session. Scripts can read it."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, choice, settings.SESSION_COOKIE_AGE, secure=secure, samesite="Lax")


def inherited_key(request: HttpRequest) -> str | None:
    """Return the key of a session of this site's that the browser holds under another name."""
    keys = [key for name, key in request.COOKIES.items() if FORMER_SESSION_COOKIE.fullmatch(name) and key.isalnum()]
    ours = Session.objects.filter(pk__in=keys[:MOST_CANDIDATES]).order_by("-expire_date")
    return ours.values_list("pk", flat=True).first()


class InheritedCookies(MiddlewareMixin):
    """The former cookies are left alone, since another site may be using them."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        cookies = request.COOKIES
        if request.method == "POST" and FORMER_CSRF_COOKIE in cookies:
            cookies.setdefault(settings.CSRF_COOKIE_NAME, cookies[FORMER_CSRF_COOKIE])  # A page from before.
        try:
            if settings.SESSION_COOKIE_NAME not in cookies and (key := inherited_key(request)):
                cookies[settings.SESSION_COOKIE_NAME] = request.META["games.inherited"] = key
        except OUTAGE_ERRORS as error:
            return errors.after_outage(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        sent = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if sent is None and "games.inherited" in request.META:
            _set_session_cookie(response, request.META["games.inherited"])
        elif sent is not None and not sent.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
            _set_session_cookie(response, NOBODY)
        return response


def _set_session_cookie(response: HttpResponseBase, value: str) -> None:
    name = settings.SESSION_COOKIE_NAME
    age = settings.SESSION_COOKIE_AGE
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, age, secure=secure, httponly=True, samesite="Lax")


class MessageCookie(cookie.CookieStorage):
    cookie_name = own_name("messages")


class MessageOverflow(session.SessionStorage):
    """Keeps what does not fit in the cookie, but makes no session for that."""

    def _store(self, messages: list[Message], *args: Any, **kwargs: Any) -> Any:
        kept = messages if self.request.session.keys() else []
        return super()._store(kept, *args, **kwargs)  # type: ignore[misc]


class Messages(fallback.FallbackStorage):
    storage_classes = (MessageCookie, MessageOverflow)
