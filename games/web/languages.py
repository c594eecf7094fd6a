from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.http.cookies import remember
from games.http.redirects import next_page


@login_not_required
@require_safe
def choose(request: HttpRequest, language: str) -> HttpResponse:
    """Remember the reader's language. Django's own view needs a form, which an error page could not offer."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = redirect(next_page(request))
    remember(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response
