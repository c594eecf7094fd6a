"""Each route calls the same services as a page would."""

from functools import lru_cache
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Body, NinjaAPI, Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from games.api import schemas
from games.api.state import state_of
from games.api.topics import ProgramTopic, cursor_of
from games.http import errors
from games.http.addresses import client_address
from games.limits import WRONG_CODES, MessageAllowance
from games.live import presence
from games.live.long_polls import Wait, wait_instead
from games.models import Player
from games.models.codes import read_code
from games.queries.matches import find_snapshot
from games.queries.snapshot import Snapshot
from games.refusals import BaseReason, Reason, Refusal, require
from games.services import programs
from games.services.actions import Action
from games.services.actor import Actor
from games.services.lookup import find_match
from games.services.matches import join_match
from games.services.play import act
from games.tournaments import services as tournaments
from games.tournaments.models import Tournament
from games.tournaments.queries import entries_of
from games.tournaments.refusals import TournamentReason

MOST_PROGRAMS_COUNTED = 10_000
REFUSALS: dict[Any, Any] = {frozenset(int(reason.status) for reason in Reason): schemas.Refused}


@lru_cache(maxsize=MOST_PROGRAMS_COUNTED)
def _allowance_of(token_hash: str) -> MessageAllowance:
    return MessageAllowance()


class ProgramToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if player := programs.holder_of(token):
            require(_allowance_of(player.token_hash).spend(), Reason.TOO_MANY_MESSAGES)
        return player


api = NinjaAPI(title="Tic-tac-toe", version="1", docs_url=None, auth=ProgramToken(), urls_namespace="api")


@api.get("/invitation", response={200: schemas.Invitation} | REFUSALS, auth=None, operation_id="read_invitation")
def read_invitation(request: HttpRequest, code: Query[schemas.Code]) -> dict[str, object]:
    """Say what would be played, for a program to decide whether to join."""
    found = _find(request, code)
    if isinstance(found, Tournament):
        return {"kind": "tournament", "terms": found.terms._asdict()}
    return {"kind": "match", "terms": found.match.terms._asdict()}


@api.post("/join", response={200: schemas.Joined} | REFUSALS, auth=None, operation_id="join")
def join(request: HttpRequest, joining: schemas.Joining) -> schemas.Joined:
    """Take an invitation's free seat, or a place in a tournament, as a new player. The token is for that player."""
    found = _find(request, joining.code)
    token = programs.new_token(code=read_code(joining.code) or "", request_id=joining.request_id or "")
    with programs.enrolling(name=joining.name, token=token, address=client_address(request)) as player:
        if isinstance(found, Tournament):
            tournaments.join(found, player=player)
        else:
            join_match(match_id=found.match.id, player=player, actor=_actor(request, player))
    return schemas.Joined(token=token, state=state_of(player))


@api.get("/state", response={200: schemas.State} | REFUSALS, operation_id="read_state")
def read_state(request: HttpRequest, waiting: Query[schemas.Waiting]) -> schemas.State | HttpResponse:
    """Give your match and tournament. With `after`, the answer waits until something has changed."""
    player = _caller(request)
    cursor = cursor_of(player)
    wants_to_wait = waiting.wait and cursor.stamp == waiting.after
    if wants_to_wait and wait_instead(request, Wait(ProgramTopic(player.pk), cursor, waiting.wait, cursor.seat)):
        if cursor.seat:
            match_id, mark = cursor.seat
            presence.attend(match_id, [mark])
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return state_of(player, cursor)


@api.post("/actions", response={200: schemas.State} | REFUSALS, operation_id="act")
def take_action(request: HttpRequest, body: Body[schemas.Action]) -> schemas.State:
    """Move, or press any other of a match's buttons. The tokens make one that is sent twice count once."""
    player = _caller(request)
    actor = _actor(request, player)
    if (snapshot := find_match(body.match, actor)) is None:
        raise Refusal(Reason.UNKNOWN_CODE)
    if isinstance(body, schemas.Move):
        action = Action(body.action, (body.row, body.column), body.turn_token)
    else:
        action = Action(body.action, None, body.turn_token, body.game, body.offer_token)
    act(match_id=snapshot.match.id, actor=actor, action=action, cached=snapshot)
    return state_of(player)


@api.put("/attendance", response={200: schemas.State} | REFUSALS, operation_id="set_attendance")
def set_attendance(request: HttpRequest, attendance: schemas.Attendance) -> schemas.State:
    """Leave your tournament, or come back to it after being marked absent."""
    player = _caller(request)
    if (entry := entries_of([player.pk]).first()) is None:
        raise Refusal(TournamentReason.NO_TOURNAMENT)
    if attendance.is_present:
        tournaments.join(entry.tournament, player=player)
    else:
        tournaments.leave(entry)
    return state_of(player)


def unknown_address(request: HttpRequest) -> HttpResponse:
    return _refused(Reason.UNKNOWN_ADDRESS)


def _find(request: HttpRequest, typed: str) -> Snapshot | Tournament:
    address = client_address(request)
    code = read_code(typed) or ""
    require(WRONG_CODES.has_room(address), Reason.TOO_MANY_WRONG_CODES)
    if found := find_snapshot(code) or Tournament.objects.filter(code=code).first():
        return found
    WRONG_CODES.spend(address)
    raise Refusal(Reason.UNKNOWN_CODE)


def _caller(request: HttpRequest) -> Player:
    player: Player = vars(request)["auth"]
    return player


def _actor(request: HttpRequest, player: Player) -> Actor:
    return Actor(player.pk, address=client_address(request))


def _refused(reason: BaseReason, detail: str = "") -> HttpResponse:
    error = errors.report(reason)
    error["message"] = f"{error['message']} {detail}".strip()
    headers = {"WWW-Authenticate": "Bearer"} if reason is Reason.UNKNOWN_TOKEN else {}
    return JsonResponse({"error": error}, status=reason.status, headers=headers)


def _on_error(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Refusal():
            return _refused(error.reason)
        case AuthenticationError():
            return _refused(Reason.UNKNOWN_TOKEN)
        case ValidationError():
            return _refused(Reason.MALFORMED, " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors))
        case HttpError():
            return _refused(Reason.MALFORMED, "The body must be JSON.")
    raise error  # For the site's own middleware, which knows of outages.


for kind in (Exception, HttpError, AuthenticationError, ValidationError):
    api.add_exception_handler(kind, _on_error)
