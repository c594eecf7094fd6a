from functools import cache

from django.utils import translation

# Every move asks for the same few sentences, and the site has one language.
gettext = cache(translation.gettext)
