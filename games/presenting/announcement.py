"""The operator's announcement. It is the same for everyone."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.presenting.translation import cached_per_language


@cached_per_language(16)
def render_announcement(text: str, following: str = "") -> SafeString:
    return render_to_string("shared/announcement.html", {"text": text, "following": following})
