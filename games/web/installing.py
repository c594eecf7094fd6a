"""What lets a browser install the site: a manifest, a service worker, and its page for when there is no network."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from games.presenting.preview import PAPER
from games.web.forms import DAY
from games.web.site import profile_for


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    look = {"display": "standalone", "background_color": PAPER, "theme_color": PAPER, "icons": icons}
    fields = {"name": str(profile_for(request)), "id": reverse("home"), "start_url": reverse("home"), **look}
    return _kept_by_edition(request, JsonResponse(fields, content_type="application/manifest+json"))


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker from the root, since it controls only the pages beneath it."""
    script = render_to_string("site/worker.js", {"edition": settings.EDITION})
    return _kept_by_edition(request, HttpResponse(script, content_type="text/javascript"))


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Render the notice without the request, since browsers keep it for whoever comes next."""
    return HttpResponse(render_to_string("site/offline.html"))


def _kept_by_edition(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if request.GET.get("edition", "").startswith(settings.EDITION):
        patch_cache_control(response, private=True, max_age=DAY)
    return response
