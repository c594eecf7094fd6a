"""Practice against the computer, from any step of a replay."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games import sources
from games.engine import Review
from games.http import errors
from games.http.fields import whole_number
from games.identity import browser, changes
from games.models import Game, GameReview, Level, Mode, Player
from games.models.match import MARK_CHOICES
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Mark, Position
from games.services import players
from games.services.actor import Actor
from games.services.starting import Seating, require_room, start_practice
from games.web.lookup import match_or_404
from games.web.replay_address import Place, finished_game, place_in

Winners = dict[int, Mark | None]
"""Who can force a win, by step."""


class TryAgainForm(forms.Form):
    mark = forms.TypedChoiceField(label=_("Play as"), choices=MARK_CHOICES, coerce=Mark)
    level = forms.ChoiceField(label=_("Computer level"), choices=Level)


class Prospects(NamedTuple):
    """The steps at which there is something to tell whoever would play one mark."""

    mark: Mark
    going_back: list[int]
    """Where they would start before the move that is on the board."""
    already_lost: list[int]


def try_again(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Start practice from the step on the board; or, with `retry`, from just before that move, as its player."""
    snapshot, actor = match_or_404(request, code)
    game = finished_game(snapshot, number)
    form = TryAgainForm(request.POST)
    if request.method != "POST":
        return redirect(game)
    stored = GameReview.objects.filter(game=game).first()
    review = stored.review if stored else None
    place = place_in(game, review, request.POST)
    try:
        require(form.is_valid(), Reason.MALFORMED)
        if retried := whole_number(request.POST.get("retry", "")):
            position = game.position.rewound(retried - 1)
            mark = position.turn
        else:
            mark = form.cleaned_data["mark"]
            position = _opening_for(mark, place, review)
        # Asked early as well, so that refused requests leave no guests behind.
        require(not position.is_over, Reason.NOTHING_LEFT_TO_PLAY)
        require_room(sources.PRACTICE, address=actor.address)
        player = _who_practises(request, snapshot, mark)
        # A member's second player is a guest, whom the browser does not act for until they sign out.
        lent_seats = {} if player in browser.people(request) else {changes.as_device(request): mark.value}
        seating = Seating(player, players.computer_player(form.cleaned_data["level"]), mark, lent_seats=lent_seats)
        return redirect(start_practice(seating, position, address=actor.address))
    except Refusal as refusal:
        errors.tell(request, refusal)
        return redirect(f"{game.get_absolute_url()}?{place.query}")


def for_page(
    snapshot: Snapshot, actor: Actor, game: Game, place: Place, review: Review | None, proved_winner: Mark | None
) -> dict[str, Any]:
    """Return the context of a replay's form. `proved_winner` is who can force a win at its step, if that is known."""
    reviewed = _forced_winners(place, review)
    winners = reviewed | {place.step: proved_winner} if proved_winner else reviewed
    prospects = []
    for mark in Mark:
        starts = {step: _start_for(mark, place._replace(step=step), review, reviewed) for step in place.replay.steps}
        going_back = [step for step, start in starts.items() if start != step]
        already_lost = [step for step, start in starts.items() if winners.get(start) is mark.other]
        prospects.append(Prospects(mark, going_back, already_lost))
    initial = {"mark": _likely_mark(snapshot, actor, game, place), "level": snapshot.level or Level.BEST}
    return {"form": TryAgainForm(initial=initial), "prospects": prospects}


def _opening_for(mark: Mark, place: Place, review: Review | None) -> Position:
    start = _start_for(mark, place, review, _forced_winners(place, review))
    position = place.replay.position.rewound(start)
    return position.taken_back(mark) if _loses_before_moving(mark, position) else position


def _start_for(mark: Mark, place: Place, review: Review | None, winners: Winners) -> int:
    """Return the step to start from. Whoever has just erred, or has moved and is lost, gets that move again."""
    game = place.replay.position
    has_just_moved = place.step > 0 and (game.first if place.step % 2 else game.first.other) is mark
    went_wrong = place.mistake(review) or winners.get(place.step) is mark.other
    return place.step - 1 if has_just_moved and went_wrong else place.step


def _loses_before_moving(mark: Mark, position: Position) -> bool:
    """Return whether the computer would open with a winning move. That needs no review to see."""
    outcomes = (position.play(*cell).winner for cell in position.legal_moves)
    return position.turn is not mark and position.turn in outcomes


def _forced_winners(place: Place, review: Review | None) -> Winners:
    """Return who the review has proved can force a win, at each step where the game goes on."""
    replay = place.replay
    if review is None or replay.is_explored:
        return {}
    steps = replay.steps[:-1] if replay.position.is_over else replay.steps
    return {step: replay.finding.attacker if replay.finding else review.forced[step] for step in steps}


def _likely_mark(snapshot: Snapshot, actor: Actor, game: Game, place: Place) -> Mark:
    if place.replay.finding:
        return place.replay.finding.attacker
    marks = actor.marks_in(snapshot)
    return marks[0] if len(marks) == 1 else Mark(game.winner or Mark.O).other


def _who_practises(request: HttpRequest, snapshot: Snapshot, mark: Mark) -> Player:
    """Return whichever of the browser's people played this mark, or else the other one, or else is playing now."""
    current = changes.own_player(request)
    here = {person.pk: person for person in browser.people(request)}
    if any(seat.player_id in here for seat in snapshot.people) and snapshot.match.mode == Mode.SAME_SCREEN:
        here |= {guest.pk: guest for guest in browser.guests(request)}
    seats = filter(None, (snapshot.seat(mark), snapshot.seat(mark.other)))
    return next((here[seat.player_id] for seat in seats if seat.player_id in here), current)
