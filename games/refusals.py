from enum import Enum
from http import HTTPStatus

from django.utils.translation import gettext_lazy as _
from django.utils.translation import override

# The kinds of refusal, by the status that each is answered with.
BAD_INPUT = HTTPStatus.BAD_REQUEST
FORBIDDEN = HTTPStatus.FORBIDDEN
UNKNOWN = HTTPStatus.NOT_FOUND
UNIDENTIFIED = HTTPStatus.UNAUTHORIZED
CONFLICT = HTTPStatus.CONFLICT
LIMIT = HTTPStatus.TOO_MANY_REQUESTS
FAULT = HTTPStatus.SERVICE_UNAVAILABLE


class BaseReason(Enum):
    """Why something was refused: its kind, and a sentence for people. The name, in lower case, is its stable code."""

    def __init__(self, status: HTTPStatus, message: object) -> None:
        self.status = status
        self._message = message

    @property
    def code(self) -> str:
        return self.name.lower()

    @property
    def message(self) -> str:
        return str(self._message)


class Reason(BaseReason):
    """The core's own. A feature has another subclass."""

    MALFORMED = BAD_INPUT, _("That request made no sense to the server, so nothing changed.")
    UNKNOWN_TOKEN = UNIDENTIFIED, _("That needs the token that joining gave, as “Authorization: Bearer TOKEN”.")
    UNKNOWN_CODE = UNKNOWN, _("No match has that code, and no tournament.")
    UNKNOWN_ADDRESS = UNKNOWN, _("The API has nothing at this address.")
    WRONG_METHOD = HTTPStatus.METHOD_NOT_ALLOWED, _("This address does not take that method.")
    TOO_LARGE = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That request is larger than this site accepts.")
    MOVED = HTTPStatus.MOVED_PERMANENTLY, _("Ask again at the address in the Location header.")
    SERVER_FAULT = HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong on the server. Its log has the cause.")
    WATCHING = FORBIDDEN, _("You are watching this match, so you cannot play in it.")
    MEMBERS_ONLY = FORBIDDEN, _("This site is for its members only.")
    SIGNUP_LINK_EXPIRED = FORBIDDEN, _("This sign-up link no longer works. Ask whoever runs this site for a new one.")
    NOT_JOINED = FORBIDDEN, _("Press “Join game” first, and then you can play.")
    NOT_THE_OWNER = FORBIDDEN, _("Only the device that a seat came from can take it back.")
    SUSPENDED = FORBIDDEN, _("You are suspended from playing on this site.")
    NOT_INVITED = FORBIDDEN, _("This challenge is for someone else, but you can watch.")
    SEAT_CLOSED = FORBIDDEN, _("This seat is not open to you, but you can watch.")
    NO_CHALLENGES = FORBIDDEN, _("That player is not taking challenges from you. You can still send them a link.")
    YOU_HAVE_BLOCKED = (
        FORBIDDEN,
        _("You have blocked this player, or someone at their device. You can undo that on your own page."),
    )
    NOT_ON_THIS_DEVICE = FORBIDDEN, _("That person is no longer on this device.")
    SIGNUPS_CLOSED = FORBIDDEN, _("This site is not taking new accounts. You can play without one.")
    NOT_STARTED = CONFLICT, _("The game starts once your opponent has joined.")
    GAME_OVER = CONFLICT, _("This game is over.")
    MATCH_OVER = CONFLICT, _("This match is over.")
    NOT_YOUR_TURN = CONFLICT, _("It is not your turn.")
    STALE = CONFLICT, _("The game moved on before that arrived. Have another look.")
    REPEAT = CONFLICT, _("That move has already been played.")
    OFF_BOARD = CONFLICT, _("That cell is off the board.")
    CELL_TAKEN = CONFLICT, _("That cell is already taken. Pick an empty one.")
    WRONG_BOARD = CONFLICT, _("You cannot play in that small board now. Play inside a coloured frame.")
    SEAT_TAKEN = CONFLICT, _("Someone else has already joined, but you can watch.")
    OPPONENTS_SEAT = CONFLICT, _("That link is for your opponent's seat, and you already have your own.")
    LINK_SPENT = CONFLICT, _("This link has expired or has been used. Ask for a new one on the device that made it.")
    ALREADY_JOINED = CONFLICT, _("Your opponent has just joined.")
    TOO_EARLY = CONFLICT, _("That is possible once both players have moved.")
    TOO_LATE_TO_LEAVE = CONFLICT, _("Both players have moved, so this game counts. You can resign or offer a tie.")
    GAME_RUNNING = CONFLICT, _("Finish this game first.")
    MATCH_RUNNING = CONFLICT, _("Finish this match first.")
    NOTHING_TO_TAKE_BACK = CONFLICT, _("You have no move to take back.")
    OFFER_OPEN = CONFLICT, _("An offer is already waiting for an answer.")
    OFFER_DECLINED = CONFLICT, _("That has just been declined.")
    OFFER_GONE = CONFLICT, _("That offer is no longer open.")
    COMPUTER_PLAYS_ON = CONFLICT, _("The computer can still make a line, so it plays on.")
    NO_REMATCH = CONFLICT, _("A rematch with this player is not possible.")
    NO_OFFERS = CONFLICT, _("Offers are off in this game.")
    NO_REACTIONS = CONFLICT, _("Reactions are off in this match.")
    NO_HINTS = CONFLICT, _("Hints are only for your turn against the computer.")
    NOTHING_LEFT_TO_PLAY = CONFLICT, _("The game is over at this move. Step back, and try again from there.")
    BROKEN_LINE = BAD_INPUT, _("This address has a move that cannot be played, so the board stops before it.")
    NO_RESULT = CONFLICT, _("This game has no result to change.")
    ALREADY_SO = CONFLICT, _("That is already so, and nothing changed.")
    NOT_A_PERSON = CONFLICT, _("The computer and deleted players cannot be changed.")
    CANNOT_BE_BLOCKED = CONFLICT, _("There is nobody here whom you could block.")
    NAME_TAKEN = CONFLICT, _("Another member goes by that name.")
    LAST_SUPERUSER = CONFLICT, _("This is the last superuser. Make another first, or nobody could run the site.")
    UNAVAILABLE = FAULT, _("The site could not do that just now. Try again in a moment.")
    UNCONFIRMED = FAULT, _("The site cannot tell yet whether that was saved. If it was, the board will show it.")
    BUSY = FAULT, _("The site is too busy for that just now. Try again in a moment.")
    COMPUTER_BUSY = LIMIT, _("The computer has too many games to think about. Try again in a moment.")
    TOO_MANY_MATCHES = LIMIT, _("Too many matches were started from your network. Try again in a minute.")
    TOO_MANY_GAMES = LIMIT, _("Too many games were started from your network. Try again in a minute.")
    TOO_MANY_PLAYERS = LIMIT, _("Too many new players came from your network. Try again in an hour.")
    TOO_MANY_BLOCKS = LIMIT, _("You have blocked a lot of players. Try again in an hour.")
    TOO_MANY_SESSIONS = LIMIT, _("This account has signed in very often. Try again in an hour.")
    TOO_MANY_CHALLENGES = (
        LIMIT,
        _("You have sent a lot of challenges. Wait for answers, or try again in an hour."),
    )
    TOO_MANY_REACTIONS = LIMIT, _("That is a lot of reactions. Try again in a moment.")
    TOO_MANY_DEVICES = LIMIT, _("This match is on too many devices. Take your seat back on the first one.")
    TOO_MANY_PEOPLE = LIMIT, _("This device has all the people it can hold. Forget some, on your own page.")
    TOO_MANY_SIGNUPS = LIMIT, _("Too many accounts were requested from your network. Try again in an hour.")
    TOO_MANY_SIGN_INS = LIMIT, _("Too many failed sign-ins for that username. Try again in ten minutes.")
    TOO_MANY_WRONG_CODES = LIMIT, _("Too many wrong codes came from your network. Try again in a minute.")
    TOO_MANY_MESSAGES = LIMIT, _("That was too many messages at once. It will work again shortly.")
    TOO_MANY_SOCKETS = LIMIT, _("Too many pages are open from your network. This one will try again shortly.")
    TOO_MANY_WATCHERS = LIMIT, _("This match has all the watchers it can take. This page will try again shortly.")


class Refusal(Exception):
    """An action that was turned down. Nothing has changed, unless the reason is UNCONFIRMED."""

    def __init__(self, reason: BaseReason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        """Give the reason in English, for logs and admin."""
        with override(None):
            return self.reason.message


def require(condition: object, otherwise: BaseReason) -> None:
    if not condition:
        raise Refusal(otherwise)
