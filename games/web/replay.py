"""A finished game, step by step, with its review and any line that the reader tries."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from games.engine import Review
from games.http import errors
from games.http.fields import read_cell
from games.live import core_topics
from games.models import Game
from games.presenting import best_moves, endings
from games.presenting.names import names_as_html, needs_tag
from games.presenting.preview import draw_preview
from games.presenting.review import lessons, spells
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal
from games.rules import Mark
from games.services import reviews
from games.tasks import advice
from games.web import try_again
from games.web.links import shared_link
from games.web.lookup import match_or_404
from games.web.replay_address import Place, after_pressing, finished_game, games_finished, place_in, undone

PREVIEW_KEPT_SECONDS = 86_400


@require_safe
def replay(request: HttpRequest, code: str, number: int, *, shows_best: bool = False) -> HttpResponse:
    """Show a replay. A press on its board leads to the address of the line that this makes."""
    snapshot, actor = match_or_404(request, code)
    game = finished_game(snapshot, number)
    stored = reviews.ask_for(game.pk)
    review = stored.review if stored else None
    place = place_in(game, review, request.GET)
    if "line" in request.GET and not place.replay.finding:
        return redirect(game)
    context: dict[str, Any] = {"stored": stored, "shows_best": shows_best}
    if place.is_cut_short:
        context["error"] = errors.report(Reason.BROKEN_LINE)["message"]
    try:
        if "cell" in request.GET:
            return redirect(_address(request, _pressed(request, place, None if shows_best else review)))
        if shows_best and not place.position.is_over:
            context |= _best_moves(place)
    except Refusal as refusal:
        context["error"] = errors.report(refusal.reason)["message"]
    topic = core_topics.Review(game.pk)
    context["following"] = topic.following(topic.value_of(game, stored))
    context |= _about_the_game(request, snapshot, game)
    context |= _on_the_board(request, place)
    context |= _from_the_review(snapshot, game, place, review) if review else {}
    context |= try_again.for_page(snapshot, actor, game, place, review, context.get("proved_winner"))
    return render(request, "replay/replay.html", context)


@require_safe
def preview(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Answer with the picture of a link's preview. A finished game's moves never change."""
    snapshot, _actor = match_or_404(request, code)
    response = HttpResponse(draw_preview(finished_game(snapshot, number).position), content_type="image/png")
    patch_cache_control(response, private=True, max_age=PREVIEW_KEPT_SECONDS)
    return response


def _pressed(request: HttpRequest, place: Place, review: Review | None) -> Place:
    mistake = review.mistake_at(place.step) if review and not place.replay.is_a_line else None
    return after_pressing(place, read_cell(request.GET["cell"]), better=mistake.better if mistake else None)


def _address(request: HttpRequest, explored: Place) -> str:
    return f"{request.path}?{urlencode(explored.exploring_query)}"


def _best_moves(place: Place) -> dict[str, Any]:
    appraisal = advice.best_moves(place.position)
    turn = place.position.turn
    return {
        "turn": turn,
        "verdicts": best_moves.verdicts(appraisal),
        "estimate": appraisal.estimate,
        "proved_winner": best_moves.proved_winner(appraisal, turn),
    }


def _about_the_game(request: HttpRequest, snapshot: Snapshot, game: Game) -> dict[str, Any]:
    names = names_as_html(str(snapshot.x), str(snapshot.o))
    headline, detail = endings.result(game.ending, game.winner, game.voided, names, game.match.variant)
    seats = [(mark, snapshot.seat(mark), needs_tag(snapshot.seat(mark), snapshot.seat(mark.other))) for mark in Mark]
    winner = Mark(game.winner) if game.has_result and game.winner else None
    return {
        "game": game,
        "match": game.match,
        "snapshot": snapshot,
        "seats": seats,
        "winner": winner and snapshot.seat(winner),
        "loser": winner and snapshot.seat(winner.other),
        "headline": mark_safe(headline),
        "detail": mark_safe(detail),
        "has_next_game": game.number < games_finished(snapshot),
        "link": shared_link(request, game.get_absolute_url()),
        "preview": request.build_absolute_uri(reverse("replay_preview", args=[game.match.code, game.number])),
    }


def _on_the_board(request: HttpRequest, place: Place) -> dict[str, Any]:
    shown = place.replay
    drawing = shown.drawing()
    captions = shown.captions()
    return {
        "replay": shown,
        "step": place.step,
        "rows": shown.rows(place.step),
        "drawing": drawing,
        "caption": captions[place.step - shown.first],
        "script_data": {"first": shown.first, "step": place.step, "captions": captions, "moves": drawing.moves},
        "undo": shown.is_explored and _address(request, undone(place)),
    }


def _from_the_review(snapshot: Snapshot, game: Game, place: Place, review: Review) -> dict[str, Any]:
    taught = lessons(review, game, names_as_html(str(snapshot.x), str(snapshot.o)))
    return {
        "review": review,
        "lessons": taught,
        "lesson": next((each for each in taught if each.finding == place.replay.finding), None),
        "line_key": review.findings.index(place.replay.finding) if place.replay.finding else None,
        "advice": place.replay.advice(tuple(each.finding for each in taught)),
        "spells": spells(review),
        "flawed": {each.finding.shown_at for each in taught},
    }
