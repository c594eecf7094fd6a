"""What a person can own, and what becomes of it when they are merged into another or deleted.

The core and each feature have one `Belonging` for every kind of row that refers to a Player. A test fails if a
reference has none.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from django.apps import apps

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from games.models import Player


class Belonging(ABC):
    references: ClassVar[Sequence[str]]
    """The fields that it looks after, such as "games.Match.player_x"."""
    would_be_missed: ClassVar[bool] = True
    """Whether a guest who has one has something to lose, and so is asked about."""

    @abstractmethod
    def merge(self, guest: "Player", into: "Player") -> None:
        """Give what a guest has to the account or other guest that they turn out to be."""

    @abstractmethod
    def erase(self, selves: "QuerySet[Player]") -> None:
        """Forget a member who is being deleted, and the guests that they were. Their Player rows stay, nameless."""

    def is_owned_by(self, player: "Player") -> bool:
        fields = [reference.rpartition(".") for reference in self.references]
        return any(apps.get_model(model).objects.filter(**{name: player.pk}).exists() for model, _, name in fields)
