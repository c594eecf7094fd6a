"""The versions of the game. Each is one file, which says how it differs from the classic one."""

from games.rules.variants.classic import Classic, Outcome
from games.rules.variants.misere import Misere
from games.rules.variants.ultimate import Ultimate
from games.rules.variants.vanishing import Vanishing

VARIANTS: dict[str, Classic] = {rules.name: rules for rules in (Classic(), Ultimate(), Vanishing(), Misere())}

__all__ = ["VARIANTS", "Classic", "Outcome"]
