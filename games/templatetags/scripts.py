from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.http import scripts
from games.http.static import JOINED

register = template.Library()


@register.simple_tag
def script(name: str) -> SafeString:
    """Run a module of static/js/, which comes with all that it imports."""
    return format_html('<script type="module" src="{}"></script>', static(JOINED + name))


@register.simple_tag
def preload(name: str) -> SafeString:
    """Fetch a module that a later page will run."""
    return format_html('<link rel="modulepreload" href="{}">', static(JOINED + name))


@register.simple_tag
def watchdog() -> SafeString:
    return SafeString(f"<script>{scripts.watchdog()}</script>")
