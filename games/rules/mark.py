from enum import StrEnum
from functools import cached_property


class Mark(StrEnum):
    X = "X"
    O = "O"

    @cached_property
    def other(self) -> "Mark":
        return Mark.O if self is Mark.X else Mark.X
