from games.models.game import Ending, Game, OfferKind, Pulse
from games.models.match import Match, Mode, SeatLink, Status
from games.models.player import Kind, Level, Player, PlayerScore
from games.models.user import User

__all__ = [
    "Ending",
    "Game",
    "Kind",
    "Level",
    "Match",
    "Mode",
    "OfferKind",
    "Player",
    "PlayerScore",
    "Pulse",
    "SeatLink",
    "Status",
    "User",
]
