from django import template
from django.utils.safestring import SafeString

from games import features

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Include each feature's template for this place in a page. They see the page's context."""
    assert context.template is not None
    paths = filter(None, (feature.page_parts().get(name) for feature in features.installed))
    return SafeString("".join(context.template.engine.get_template(path).render(context) for path in paths))
