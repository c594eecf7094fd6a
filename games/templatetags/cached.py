from collections.abc import Hashable

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.presenting.translation import cached_per_language

register = template.Library()


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> SafeString:
    """Include a template, rendering it only once for each language and set of values.

    It sees nothing but those values, so it can never show one visitor what was another's.
    """
    return _render(name, tuple(values.items()))


@cached_per_language(2048)
def _render(name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(name, dict(values))
