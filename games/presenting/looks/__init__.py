"""How each variant is drawn and explained. Templates and scripts ask a look, and never which variant it is."""

from games.presenting.looks.classic import ClassicLook, Lead, Shape
from games.presenting.looks.misere import MisereLook
from games.presenting.looks.ultimate import UltimateLook
from games.presenting.looks.vanishing import VanishingLook

LOOKS = {"classic": ClassicLook(), "ultimate": UltimateLook(), "vanishing": VanishingLook(), "misere": MisereLook()}

__all__ = ["LOOKS", "ClassicLook", "Lead", "Shape"]
