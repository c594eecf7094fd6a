"""The table of the page called "Scores". It is the same for everyone."""

from collections.abc import Mapping

from django.core.paginator import Page
from django.http import QueryDict
from django.template.loader import render_to_string

from games.queries.scores import Standing


def render_standings(page: "Page[Standing]", choices: Mapping[str, str], following: str) -> str:
    query = QueryDict(mutable=True)
    query.update({name: value for name, value in choices.items() if value})
    return render_to_string("scores/table.html", {"page": page, "query": query, "following": following})
