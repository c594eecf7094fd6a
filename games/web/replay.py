from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine import Finding, Flaw
from games.models import Game, Status
from games.presenting import wording
from games.presenting.replay import timed_shapes
from games.rules import Cell
from games.services.refusals import Refusal
from games.tasks import advice
from games.web import live
from games.web.lookup import match_or_404

FINDINGS_SHOWN = 8


@require_safe
def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    snapshot, _actor = match_or_404(request, code)
    finished = snapshot.game.number - (0 if snapshot.game.ending else 1)
    # Only finished games, so that a review can never help in a running one.
    if snapshot.match.status == Status.CANCELLED or not 1 <= number <= finished:
        raise Http404
    following = live.following("corrections")
    game = get_object_or_404(Game.objects.with_players(), match_id=snapshot.match.id, number=number)
    position, match = game.position, game.match
    names = wording.names_as_html(str(match.player_x), str(match.player_o))
    headline, detail = wording.result(game.ending, game.winner, game.voided, names, match.variant)
    try:
        review = advice.review(position)
    except Refusal:
        review = None
    findings = review.findings[-FINDINGS_SHOWN:] if review else ()

    total, asked = len(position.moves), request.GET.get("move", "")
    step = min(int(asked), total) if asked.isdecimal() and len(asked) < 5 else total
    captions = [_caption(number, total, cell) for number, cell in enumerate([None, *position.moves])]
    context = {
        "following": following,
        "game": game,
        "match": match,
        "position": position,
        "headline": mark_safe(headline),
        "detail": mark_safe(detail),
        "step": step,
        "total": total,
        "previous_step": max(step - 1, 0),
        "next_step": min(step + 1, total),
        "shapes": timed_shapes(position),
        "captions": captions,
        "caption": captions[step],
        "review": review,
        "findings": [(finding, mark_safe(_explain(finding, game, names))) for finding in findings],
        "corrections": [finding for finding in findings if finding.better != finding.played],
        "has_estimates": any(finding.flaw is Flaw.LOOKS_WEAK for finding in findings),
        "has_next_game": number < finished,
    }
    return render(request, "match/replay.html", context)


def _caption(number: int, total: int, cell: Cell | None) -> str:
    if cell is None:
        return _("Before the first move")
    values = {"number": number, "total": total, "row": cell[0] + 1, "column": cell[1] + 1}
    return _("Move %(number)d of %(total)d: row %(row)d, column %(column)d") % values


def _explain(finding: Finding, game: Game, names: wording.Names) -> str:
    if finding.flaw is Flaw.LOSING_MOVE and game.winner == finding.mark.other:
        sentence = _("Move %(number)d lost the game for %(name)s. Row %(row)d, column %(column)d was better.")
    elif finding.flaw is Flaw.LOSING_MOVE:
        # The game ended some other way: by a clock, a resignation, an agreement or a correction.
        sentence = _("Move %(number)d left %(name)s in a lost position. Row %(row)d, column %(column)d was better.")
    elif finding.flaw is Flaw.FORCED_WIN:
        sentence = _("From move %(number)d, at row %(row)d, column %(column)d, %(name)s had a forced win.")
    elif finding.flaw is Flaw.LOOKS_WEAK:
        sentence = _("Estimate: on move %(number)d, row %(row)d, column %(column)d looks better for %(name)s.")
    elif finding.flaw is Flaw.MISSED_WIN and not _wins_at_once(finding, game):
        sentence = _("On move %(number)d, %(name)s missed a forced win, starting at row %(row)d, column %(column)d.")
    elif finding.flaw is Flaw.MISSED_WIN:
        sentence = _("On move %(number)d, %(name)s missed a win at row %(row)d, column %(column)d.")
    else:
        sentence = _("On move %(number)d, %(name)s missed a block at row %(row)d, column %(column)d.")
    row, column = finding.better
    return sentence % {
        "number": finding.number,
        "name": names[finding.mark],
        "row": row + 1,
        "column": column + 1,
    }


def _wins_at_once(finding: Finding, game: Game) -> bool:
    return game.position.rewound(finding.number - 1).play(*finding.better).is_over
