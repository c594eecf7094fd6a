from django.utils.translation import gettext_lazy as _

from games.refusals import CONFLICT, FORBIDDEN, LIMIT, BaseReason


class TournamentReason(BaseReason):
    NO_PROGRAMS = FORBIDDEN, _("The host of this tournament has not let programs join.")
    NOT_THE_HOST = FORBIDDEN, _("Only the tournament's host can do that.")
    REMOVED = FORBIDDEN, _("The host has removed you from this tournament.")
    ONLY_MEMBERS_HOST = FORBIDDEN, _("On this site, you need to sign in to host a tournament or a club.")
    ONLY_STAFF_HOST = FORBIDDEN, _("On this site, only staff can host a tournament or a club.")
    ONLY_FOR_THE_HOST = FORBIDDEN, _("The lower half of this table is hidden, so only a host can download it.")
    STILL_RUNNING = CONFLICT, _("Finish this tournament first.")
    IN_A_TOURNAMENT = CONFLICT, _("A tournament's games are played out, and follow each other by themselves.")
    NO_TOURNAMENT = CONFLICT, _("This player is in no tournament.")
    PAUSED = CONFLICT, _("The host has paused the tournament.")
    TOURNAMENT_FULL = CONFLICT, _("This tournament is full, but you can watch.")
    JOINING_CLOSED = CONFLICT, _("The host has closed joining, but you can watch.")
    TOURNAMENT_STARTED = CONFLICT, _("This tournament has already started, but you can watch.")
    TOURNAMENT_NOT_RUNNING = CONFLICT, _("This tournament is not running.")
    TOO_FEW_PLAYERS = CONFLICT, _("A tournament needs at least two players.")
    PAIRING_MOVED_ON = CONFLICT, _("That pairing is no longer as your page showed it. Have another look.")
    NEEDS_A_WINNER = CONFLICT, _("In a knockout, a pairing cannot be level.")
    TOO_MANY_TOURNAMENTS = LIMIT, _("Too many tournaments were made from your network. Try again in an hour.")
