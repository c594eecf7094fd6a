from enum import StrEnum
from typing import NamedTuple


class PairingOutcome(StrEnum):
    OPEN = ""
    X = "X"
    O = "O"
    LEVEL = "level"
    NEITHER = "neither"


class Result(NamedTuple):
    """One pairing. With nobody as O it is a bye, which X has won if it is worth a point."""

    round: int
    x: int | None
    o: int | None
    outcome: PairingOutcome = PairingOutcome.OPEN

    @property
    def players(self) -> list[int]:
        return [player for player in (self.x, self.o) if player is not None]

    @property
    def winner(self) -> int | None:
        return {PairingOutcome.X: self.x, PairingOutcome.O: self.o}.get(self.outcome)

    def opponent_of(self, player: int) -> int | None:
        return self.o if player == self.x else self.x

    def points_of(self, player: int) -> float:
        return 0.5 if self.outcome is PairingOutcome.LEVEL else float(player == self.winner)
