from django.utils.translation import gettext_lazy as _

from games.sources import Allowances, Source, Wording
from games.tournaments.models import Grounds
from games.tournaments.refusals import TournamentReason

# Its games are played out: they follow each other by themselves, and no player can stop them. A match's source key
# is its tournament's code.
TOURNAMENT = Source(
    "tournament",
    allows=Allowances(
        actions=frozenset({"seen", "move", "resign", "tie", "accept", "decline"}),
        untimed_opening=False,
        counts_time_used=True,
    ),
    wording=Wording(
        tag=_("tournament"),
        ready=_("Your tournament game against %(name)s is ready"),
        paused=_("Play goes on when the host resumes the tournament."),
        cut_short=(_("This pairing is over"), _("The tournament has its result.")),
        grounds={
            Grounds.FORFEIT: _("It was decided by forfeit."),
            Grounds.WALKOVER: _("The host gave this result."),
            Grounds.DEADLINE: _("It was decided as it stood, when the round ended."),
            Grounds.CORRECTION: _("The host corrected the result."),
        },
        way_back=(_("Back to the tournament"), "tournament"),
        when_not_permitted=TournamentReason.IN_A_TOURNAMENT,
        when_paused=TournamentReason.PAUSED,
    ),
)
