from games.models.game import ClockStamp, Ending, Game, OfferKind
from games.models.match import Match, Mode, SeatLink, Status
from games.models.player import Kind, Level, Player, PlayerScore
from games.models.submission import Submission
from games.models.terms import BoardKind, Terms, Variant
from games.models.user import User

__all__ = [
    "BoardKind",
    "ClockStamp",
    "Ending",
    "Game",
    "Kind",
    "Level",
    "Match",
    "Mode",
    "OfferKind",
    "Player",
    "PlayerScore",
    "SeatLink",
    "Status",
    "Submission",
    "Terms",
    "User",
    "Variant",
]
