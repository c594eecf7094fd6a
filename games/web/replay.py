"""A finished game, step by step, with its review and any line that the reader tries."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine import Appraisal, Finding, Review
from games.http import errors
from games.http.fields import read_cell
from games.live import core_topics
from games.models import Game
from games.presenting import best_moves, endings, rulings
from games.presenting.board import draw
from games.presenting.names import names_as_html, needs_tag
from games.presenting.preview import draw_preview
from games.presenting.review import lessons, spells
from games.queries.snapshot import Snapshot
from games.refusals import BaseReason, Reason, Refusal
from games.rules import Mark
from games.services import reviews
from games.tasks import advice
from games.web import try_again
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
    trouble: BaseReason | None = Reason.BROKEN_LINE if place.is_cut_short else None
    appraisal = Appraisal({})
    try:
        if "cell" in request.GET:
            # Best moves are drawn in place of the review's better cell.
            return _press(request, place, mistake=None if shows_best else place.mistake(review))
        if shows_best and not place.position.is_over:
            appraisal = advice.best_moves(place.position)
    except Refusal as refusal:
        trouble = refusal.reason
    topic = core_topics.Review(game.pk)
    turn = place.position.turn
    context = {
        "following": topic.following(topic.value_of(game, stored)),
        "stored": stored,
        "error": errors.report(trouble)["message"] if trouble else "",
        "shows_best": shows_best,
        "turn": turn,
        "invitations": place.replay.invitations(review.findings if review else ()),
        "verdicts": best_moves.verdicts(appraisal),
        "estimate": appraisal.estimate,
        **_about_the_game(request, snapshot, game),
        **_on_the_board(place),
        **(_from_the_review(snapshot, game, place, review) if review else {}),
        **try_again.for_page(snapshot, actor, game, place, review, best_moves.proved_winner(appraisal, turn)),
    }
    return render(request, "replay/replay.html", context)


@require_safe
def preview(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Answer with the picture of a link's preview. A finished game's moves never change."""
    snapshot, _actor = match_or_404(request, code)
    response = HttpResponse(draw_preview(finished_game(snapshot, number).position), content_type="image/png")
    patch_cache_control(response, private=True, max_age=PREVIEW_KEPT_SECONDS)
    return response


def _press(request: HttpRequest, place: Place, *, mistake: Finding | None) -> HttpResponse:
    reached = after_pressing(place, read_cell(request.GET["cell"]), better=mistake.better if mistake else None)
    return redirect(f"{request.path}?{reached.query}")


def _about_the_game(request: HttpRequest, snapshot: Snapshot, game: Game) -> dict[str, Any]:
    names = names_as_html(str(snapshot.x), str(snapshot.o))
    headline, detail = endings.result(game.ending, game.winner, game.voided, names, game.match.variant)
    seats = [(mark, snapshot.seat(mark), needs_tag(snapshot.seat(mark), snapshot.seat(mark.other))) for mark in Mark]
    winner = Mark(game.winner) if game.has_result and game.winner else None
    why_ruled = ""
    if ruling := snapshot.ruling:
        on_the_board = _("Game %(number)d on the board: %(result)s.") % {"number": game.number, "result": headline}
        why_ruled = f"{rulings.reason(ruling, snapshot.match.source, names)} {on_the_board}"
        headline = rulings.headline(ruling, names)
        winner = ruling.winner
    return {
        "why_ruled": mark_safe(why_ruled),
        "game": game,
        "match": game.match,
        "snapshot": snapshot,
        "seats": seats,
        "winner": winner and snapshot.seat(winner),
        "loser": winner and snapshot.seat(winner.other),
        "headline": mark_safe(headline),
        "detail": mark_safe(detail),
        "has_next_game": game.number < games_finished(snapshot),
        "preview": request.build_absolute_uri(reverse("replay_preview", args=[game.match.code, game.number])),
    }


def _on_the_board(place: Place) -> dict[str, Any]:
    shown = place.replay
    drawing = shown.drawing()
    captions = shown.captions()
    return {
        "replay": shown,
        "step": place.step,
        "rows": draw(place.position).table_rows(),
        "drawing": drawing,
        "caption": captions[place.step - shown.first],
        "script_data": {"first": shown.first, "step": place.step, "captions": captions, "moves": drawing.moves},
        "undo": shown.is_explored and undone(place).query,
    }


def _from_the_review(snapshot: Snapshot, game: Game, place: Place, review: Review) -> dict[str, Any]:
    taught = lessons(review, game, names_as_html(str(snapshot.x), str(snapshot.o)))
    return {
        "review": review,
        "lessons": taught,
        "lesson": next((each for each in taught if each.finding == place.replay.finding), None),
        "line_key": review.findings.index(place.replay.finding) if place.replay.finding else None,
        "advice": place.replay.advice(review.findings),
        "spells": spells(review),
        "flawed": {each.finding.shown_at for each in taught},
    }
