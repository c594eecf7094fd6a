from enum import Enum

from django.utils.translation import gettext_lazy as _


class Reason(Enum):
    """Why something was refused. The name, in lower case, is its stable code; the value is for people."""

    MALFORMED = _("That request made no sense to the server, so nothing changed.")
    WATCHING = _("You are watching this match, so you cannot play in it.")
    SUSPENDED = _("You are suspended from playing on this site.")
    NOT_STARTED = _("The game starts once your opponent has joined.")
    GAME_OVER = _("This game is over.")
    MATCH_OVER = _("This match is over.")
    NOT_YOUR_TURN = _("It is not your turn.")
    STALE = _("The game moved on before that arrived. Have another look.")
    OFF_BOARD = _("That cell is off the board.")
    CELL_TAKEN = _("That cell is already taken. Pick an empty one.")
    SEAT_TAKEN = _("Someone else has already joined, but you can watch.")
    OPPONENTS_SEAT = _("That link is for your opponent's seat, and you already have your own.")
    ALREADY_JOINED = _("Your opponent has just joined.")
    TOO_EARLY = _("That is possible once both players have moved.")
    TOO_LATE_TO_LEAVE = _("Both players have moved, so this game counts. You can resign or offer a tie.")
    GAME_RUNNING = _("Finish this game first.")
    MATCH_RUNNING = _("Finish this match first.")
    NOTHING_TO_TAKE_BACK = _("You have no move to take back.")
    OFFER_OPEN = _("An offer is already waiting for an answer.")
    OFFER_GONE = _("That offer is no longer open.")
    COMPUTER_PLAYS_ON = _("The computer can still make a line, so it plays on.")
    NO_REMATCH = _("A rematch is not possible, because a player is no longer here.")
    NO_HINTS = _("Hints are only for your turn against the computer.")
    NO_RESULT = _("This game has no result to change.")
    ALREADY_SO = _("That is already so, and nothing changed.")
    NOT_A_PERSON = _("Only guests and members can be changed.")
    UNAVAILABLE = _("The site could not save that just now. Try again in a moment.")
    BUSY = _("The site is too busy for that just now. Try again in a moment.")
    COMPUTER_BUSY = _("The computer has too many games to think about. Try again in a moment.")
    TOO_MANY_MATCHES = _("Too many matches were started from your network. Try again in a minute.")
    TOO_MANY_SIGNUPS = _("Too many accounts were requested from your network. Try again in an hour.")
    TOO_MANY_SIGN_INS = _("Too many failed sign-ins for that username. Try again in ten minutes.")
    TOO_MANY_WRONG_CODES = _("Too many wrong codes came from your network. Try again in a minute.")
    TOO_MANY_MESSAGES = _("This page sent too many messages, and will reconnect shortly.")
    TOO_MANY_SOCKETS = _("Too many pages are open from your network. This one will try again shortly.")
    TOO_MANY_WATCHERS = _("This match has all the watchers it can take. This page will try again shortly.")

    @property
    def code(self) -> str:
        return self.name.lower()

    @property
    def is_limit(self) -> bool:
        return self.name.startswith("TOO_MANY") or self.name.endswith("BUSY")


class Refusal(Exception):
    """An action that was turned down. Nothing has changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason.value)
