"""Who a browser is: a member, a guest, or nobody yet. A guest is made by their first POST, never by a visit."""

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Kind, Match, Player, User
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services import accounts, players
from games.services.actor import Actor

# These live in the session's data, because signing in changes its key.
GUEST = "player"
SEATS = "seats"
LAST_VISIT = "last_visit"
MAX_GRANTED_SEATS = 100


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def current_guest(request: HttpRequest) -> Player | None:
    guest_id = request.session.get(GUEST)
    return Player.objects.filter(pk=guest_id, kind=Kind.GUEST).first() if guest_id else None


def current_player(request: HttpRequest) -> Player | None:
    return accounts.player_of(request.user) if isinstance(request.user, User) else current_guest(request)


def actor_for(request: HttpRequest, player: Player | None) -> Actor:
    granted = {int(match_id): Mark(mark) for match_id, mark in request.session.get(SEATS, {}).items()}
    return Actor(player.pk if player else None, granted, client_address(request))


def current_actor(request: HttpRequest) -> Actor:
    return actor_for(request, current_player(request))


def introduce(request: HttpRequest, name: str) -> Player:
    """The browser's player, made now if need be. A guest takes the name; a member keeps their own."""
    player = current_player(request)
    if player is None:
        player = players.create_guest(name=name, arrival_key=_arrival_key(request))
        request.session[GUEST] = player.pk
    if name and player.kind == Kind.GUEST:
        players.rename(player=player, name=name)
    return player


def is_known(request: HttpRequest) -> bool:
    """Whether the browser has a player, even if the reply that said so never reached it."""
    return bool(current_player(request)) or Player.objects.filter(arrival_key=_arrival_key(request)).exists()


def _arrival_key(request: HttpRequest) -> str:
    # The CSRF secret is all that a browser without a session can be recognised by.
    return salted_hmac("guest arrival", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()


def grant_seat(request: HttpRequest, match_id: int, mark: Mark) -> None:
    seats = request.session.get(SEATS, {}) | {str(match_id): mark.value}
    request.session[SEATS] = dict(list(seats.items())[-MAX_GRANTED_SEATS:])


def follow_rematch(request: HttpRequest, snapshot: Snapshot) -> None:
    """A granted seat comes along to the rematch, as its owner's does."""
    seats = request.session.get(SEATS)
    if seats and str(snapshot.match.id) not in seats:
        previous = Match.objects.filter(rematch=snapshot.match.id, pk__in=list(seats)).first()
        if previous:
            grant_seat(request, snapshot.match.id, Mark(seats[str(previous.pk)]))


def settle(request: HttpRequest) -> None:
    """Bring the session up to date after any view, so that every way of signing in is covered."""
    session = request.session
    if GUEST in session and isinstance(request.user, User):
        if guest := current_guest(request):
            for match_id, mark in accounts.adopt_guest(user=request.user, guest=guest).items():
                grant_seat(request, match_id, mark)
        del session[GUEST]
    # Saving the session starts its year afresh. Once a day is enough.
    today = timezone.now().date().isoformat()
    # Not for a form alone, whose answer would then depend on one more write.
    is_free_to = request.method != "POST" or session.modified
    if is_free_to and session.keys() and session.get(LAST_VISIT) != today:
        session[LAST_VISIT] = today
