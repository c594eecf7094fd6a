from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.http import scripts

register = template.Library()

ON_EVERY_PAGE = "site.js"


@register.simple_tag
@cache
def script(name: str) -> SafeString:
    """Run a module. All that it imports is asked for at once, instead of one level after another."""
    return format_html('{}<script type="module" src="{}"></script>', preload(name), static(f"js/{name}"))


@register.simple_tag
@cache
def preload(name: str) -> SafeString:
    """Fetch a module and its imports without running them, leaving out what every page has anyway."""
    had = frozenset() if name == ON_EVERY_PAGE else scripts.modules_of(ON_EVERY_PAGE)
    urls = [[static(f"js/{module}")] for module in sorted(scripts.modules_of(name) - had)]
    return format_html_join("", '<link rel="modulepreload" href="{}">', urls)


@register.simple_tag
def watchdog() -> SafeString:
    return SafeString(f"<script>{scripts.watchdog()}</script>")
