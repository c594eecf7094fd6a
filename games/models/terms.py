from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import MAX_SIZE, MIN_SIZE, VARIANTS, Position

# From this long a turn, the time that it takes to reach a board is of no account.
SLOW_TURN_SECONDS = 3600


class Variant(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    ULTIMATE = "ultimate", _("Ultimate")
    VANISHING = "vanishing", _("Vanishing")
    MISERE = "misere", _("Misère")


class BoardKind(NamedTuple):
    """What a game is played on, and by which rules. Scores are told apart by it. The fields are Match's columns."""

    variant: str
    size: int
    win_length: int

    @classmethod
    def from_key(cls, key: str) -> "BoardKind":
        if key in VARIANTS and (board := VARIANTS[key].only_board):
            return cls(key, *board)
        size, win_length = map(int, key.split("-"))
        if not MIN_SIZE <= win_length <= size <= MAX_SIZE:
            raise ValueError(f"There is no board {key!r}.")
        return cls(Variant.CLASSIC.value, size, win_length)

    @property
    def key(self) -> str:
        """For links and forms: "15-5", or a variant's name."""
        return self.variant if VARIANTS[self.variant].only_board else f"{self.size}-{self.win_length}"

    @property
    def title(self) -> str:
        return str(Variant(self.variant).label) if self.key == self.variant else f"{self.size}×{self.size}"

    def empty(self) -> Position:
        return Position(self.size, self.win_length, variant=self.variant)

    def __str__(self) -> str:
        if self.key in (self.variant, "3-3"):
            return self.title
        return gettext("%(board)s, %(length)d in a row") % {"board": self.title, "length": self.win_length}


# Those that the site offers as pictures.
PRESETS = {key: BoardKind.from_key(key) for key in ("3-3", "5-4", "15-5", *Variant.values[1:])}


class Terms(NamedTuple):
    """What two players agree to play. The fields are Match's columns."""

    size: int = 3
    win_length: int = 3
    games_planned: int | None = None
    turn_seconds: int | None = None
    variant: str = Variant.CLASSIC.value

    @classmethod
    def of(cls, row: models.Model) -> "Terms":
        """Return those of any row that has these columns."""
        return cls._make(getattr(row, column) for column in cls._fields)

    @property
    def board(self) -> BoardKind:
        return BoardKind(self.variant, self.size, self.win_length)

    @property
    def has_quick_clock(self) -> bool:
        return self.turn_seconds is not None and self.turn_seconds < SLOW_TURN_SECONDS

    def on(self, board: BoardKind) -> "Terms":
        return self._replace(**board._asdict())
