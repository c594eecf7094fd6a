"""What surrounds a single-use link: pasting one as a code, and opening one again."""

import re
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path

from games.refusals import Reason

USED_LINKS = "used_links"
MOST_USED_LINKS = 10
SINGLE_USE_PATH = re.compile(r"/[a-z]+/[\w-]{32}(?![\w-])", re.ASCII)


def single_use_path_in(typed: str) -> str | None:
    """Return the path of a single-use link in what someone pasted, if it holds one."""
    found = SINGLE_USE_PATH.search(typed)
    return f"{found[0]}/" if found and is_valid_path(f"{found[0]}/") else None


def after_using_link(request: HttpRequest, destination: str) -> HttpResponse:
    """Go on from a single-use link that has just been used, and note where to, for when it is opened again."""
    used = [*request.session.get(USED_LINKS, []), [request.path, destination]]
    request.session[USED_LINKS] = used[-MOST_USED_LINKS:]
    return redirect(destination)


def link_spent(request: HttpRequest) -> HttpResponse:
    """Answer a single-use link that no longer works. The browser that used it is led to what it gave."""
    if destination := dict(request.session.get(USED_LINKS, [])).get(request.path):
        return redirect(destination)
    return render(request, "404.html", {"message": Reason.LINK_SPENT.message}, status=HTTPStatus.NOT_FOUND)
