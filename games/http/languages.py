"""Which language a request gets: the one chosen in the footer, or else the browser's."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

ALWAYS_IN_ENGLISH = ("/admin/", "/api/")


def language_of(request: HttpRequest) -> str:
    if request.path.startswith(ALWAYS_IN_ENGLISH):
        return settings.LANGUAGE_CODE
    return translation.get_language_from_request(request)


def language_of_socket(handshake: HttpRequest) -> str:
    """Return the language that a socket's page names. Not every browser sends Accept-Language with a handshake."""
    asked = handshake.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else language_of(handshake)


class OwnLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        translation.activate(language_of(request))
