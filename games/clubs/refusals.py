from django.utils.translation import gettext_lazy as _

from games.refusals import CONFLICT, FORBIDDEN, LIMIT, BaseReason


class ClubReason(BaseReason):
    NOT_A_HOST = FORBIDDEN, _("Only a host of this club can do that.")
    NOT_IN_THE_CLUB = FORBIDDEN, _("This device has no name in that club. Open the club's own link, and pick yours.")
    ROSTER_CLOSED = FORBIDDEN, _("Only a host can add a name to this club.")
    SIGN_IN_TO_TIE = FORBIDDEN, _("Sign in first, and then tie the name to your account.")
    CANNOT_MEET = FORBIDDEN, _("You cannot challenge that player.")
    NAME_IS_TAKEN = (
        CONFLICT,
        _("That name is taken. If it is yours, ask your host to free it: they can see that you asked."),
    )
    NAME_IS_TIED = (
        CONFLICT,
        _("That name is tied to an account. If it is yours, sign in, or ask your host to free it."),
    )
    NAME_IS_GONE = CONFLICT, _("That name is no longer in this club.")
    NAME_IS_LISTED = CONFLICT, _("That name is already in this club. Add something that tells the two apart.")
    HAS_A_NAME = CONFLICT, _("This device already has a name in this club.")
    HAS_PLAYED = CONFLICT, _("This name has played from here, so only a host can free it.")
    CLUB_FULL = CONFLICT, _("A club has room for 256 names.")
    TOO_MANY_HOSTS = CONFLICT, _("This club has all the hosts it can have.")
    LAST_HOST = CONFLICT, _("A club needs a host. Add another first.")
    TOO_FEW_HERE = CONFLICT, _("A tournament needs at least two players who have the club's page open.")
    TOO_MANY_HERE = CONFLICT, _("More players are here than a round robin takes. Change the format first.")
    BUSY_IN_A_GAME = CONFLICT, _("One of you is in a game. Try again when it is over.")
    BUSY_IN_A_TOURNAMENT = CONFLICT, _("Other games wait until the tournament is over.")
    TOO_MANY_CLUBS = LIMIT, _("Too many clubs and tournaments were made from your network. Try again in an hour.")
