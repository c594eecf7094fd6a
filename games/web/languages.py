"""Which language a request gets: the one chosen in the footer, or else the browser's."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.http import require_safe

from games.web.guests import next_page

ALWAYS_IN_ENGLISH = ("/admin/", "/api/")


def language_of(request: HttpRequest) -> str:
    if request.path.startswith(ALWAYS_IN_ENGLISH):
        return settings.LANGUAGE_CODE
    return translation.get_language_from_request(request)


def language_of_socket(handshake: HttpRequest) -> str:
    """Its page says, since not every browser sends Accept-Language with a handshake."""
    asked = handshake.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else language_of(handshake)


class OwnLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        translation.activate(language_of(request))


@require_safe
def choose(request: HttpRequest, language: str) -> HttpResponse:
    """A link, where Django's own view is a form, so that error pages can offer it too."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(next_page(request))
    name, age, secure = settings.LANGUAGE_COOKIE_NAME, settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, language, age, secure=secure, samesite="Lax")
    return response
