"""Asking whether a new name is a correction, or someone else's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.identity.naming import SOMEONE_NEW, Doubt


def asks_about_names(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let a view that takes a name ask about it. The answer comes back to the view, with the form as it was."""

    @wraps(view)
    def asking(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Doubt as doubt:
            left_out = ("csrfmiddlewaretoken", doubt.answer_field)
            fields = [(field, value) for field, value in request.POST.items() if field not in left_out]
            context = {"doubt": doubt, "fields": fields, "someone_new": SOMEONE_NEW}
            return render(request, "people/same_person.html", context)

    return asking
