"""What a page without a socket asks, in order to follow its topics."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.live.following import news_for_page, topics_of
from games.live.topics import read_topics


@require_safe
def topics(request: HttpRequest) -> HttpResponse:
    return JsonResponse(news_for_page(read_topics(topics_of(request))))
