from games.models.game import ClockStamp, Ending, Game, OfferKind
from games.models.link import SingleUseLink
from games.models.match import Match, Mode, Status
from games.models.player import Block, Kind, Level, Player, PlayerScore
from games.models.review import GameReview
from games.models.site import SiteProfile
from games.models.submission import Submission
from games.models.terms import BoardKind, Terms, Variant
from games.models.totals import Ranking, RatedResult, RatingChange, ScoreBook, Tally
from games.models.user import User

__all__ = [
    "Block",
    "BoardKind",
    "ClockStamp",
    "Ending",
    "Game",
    "GameReview",
    "Kind",
    "Level",
    "Match",
    "Mode",
    "OfferKind",
    "Player",
    "PlayerScore",
    "Ranking",
    "RatedResult",
    "RatingChange",
    "ScoreBook",
    "SingleUseLink",
    "SiteProfile",
    "Status",
    "Submission",
    "Tally",
    "Terms",
    "User",
    "Variant",
]
