from django.utils.translation import gettext_lazy as _

from games.refusals import BAD_INPUT, CONFLICT, LIMIT, BaseReason


class PuzzleReason(BaseReason):
    NO_BOARDS = BAD_INPUT, _("Choose at least one board.")
    MOVED_ON = CONFLICT, _("This board had changed since your page showed it. Have another look.")
    NOTHING_TO_PLAY = CONFLICT, _("There is no move to find here. Press “Try again” to start from the beginning.")
    OTHER_DAY = CONFLICT, _("That was for another day, so here is today's puzzle.")
    TOO_MANY_PUZZLES = LIMIT, _("Too many puzzles were started from your network. Try again in a minute.")
