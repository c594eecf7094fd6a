"""What the API takes and gives. Rows and columns count from 0."""

from datetime import datetime
from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import BeforeValidator, StrictBool, StrictInt

from games.models.names import MAX_NAME_LENGTH, clean_name

LONGEST_WAIT = 25

MarkName = Literal["X", "O"]
# JSON does not tell 2 from 2.0.
Number = Annotated[
    StrictInt,
    Field(ge=0, lt=10**9),
    BeforeValidator(lambda value: int(value) if isinstance(value, float) and value.is_integer() else value),
]
Code = Annotated[str, Field(max_length=200, description="A match's or a tournament's code, or its whole link.")]
# Normalising can make a name longer or shorter, so that comes first.
Name = Annotated[
    str,
    Field(max_length=MAX_NAME_LENGTH, description="Measured in Unicode's form NFC, without invisible characters."),
    BeforeValidator(lambda value: clean_name(value) if isinstance(value, str) else value),
]


class Problem(Schema):
    code: str = Field(description="Stable, and the same as the site's pages use.")
    message: str


class Refused(Schema):
    error: Problem


class Terms(Schema):
    variant: str
    size: int
    win_length: int
    games_planned: int | None
    turn_seconds: int | None


class Invitation(Schema):
    kind: Literal["match", "tournament"]
    terms: Terms


class Opponent(Schema):
    name: str
    kind: str = Field(description="guest, member, computer, program or deleted")


class Offer(Schema):
    kind: str = Field(description="takeback, tie or next")
    is_yours: bool
    token: int


class Game(Schema):
    number: int
    first: MarkName
    moves: list[tuple[int, int]]
    board: list[str] = Field(description="A string for each row: X, O, or a full stop for a free cell.")
    turn: MarkName | None = Field(description="Null while nobody can move.")
    turn_token: int
    legal_moves: list[tuple[int, int]] = Field(description="Empty unless it is your turn.")
    deadline: datetime | None
    ending: str | None = Field(description="Null while the game runs.")
    winner: MarkName | None


class Score(Schema):
    wins: int
    ties: int
    losses: int


class Match(Schema):
    code: str
    status: str = Field(description="playing or finished")
    is_paused: bool
    terms: Terms
    mark: MarkName = Field(description="Yours.")
    opponent: Opponent
    score: Score
    ruling: str | None = Field(description="won, tied or lost, where a tournament has ruled whatever the score says.")
    game: Game
    offer: Offer | None


class Tournament(Schema):
    code: str
    name: str
    phase: str = Field(description="open, running or finished")
    round: int
    attendance: str = Field(description="present, absent, left or removed")
    rank: int | None = Field(description="Once it is finished, unless you were removed or had no result.")


class State(Schema):
    cursor: str = Field(description="It means nothing in itself. Send it as `after`, to wait for the next change.")
    name: str
    is_done: bool = Field(description="Whether there is nothing more to play.")
    match: Match | None = Field(description="Your newest.")
    tournament: Tournament | None


class Joining(Schema):
    code: Code
    name: Name = ""
    request_id: str | None = Field(
        None, min_length=16, max_length=100, description="Random and secret. It makes this safe to send again."
    )


class Joined(Schema):
    token: str
    state: State


class Waiting(Schema):
    after: str = Field("", max_length=100, description="The last cursor. Without it, the answer comes at once.")
    wait: int = Field(LONGEST_WAIT, ge=0, le=LONGEST_WAIT, description="The most seconds to wait for a change.")


class Move(Schema):
    match: Code
    action: Literal["move"]
    row: Number
    column: Number
    turn_token: Number


class Press(Schema):
    match: Code
    action: Literal["resign", "leave", "takeback", "tie", "accept", "decline", "withdraw", "next", "end"]
    game: Number = Field(description="Its number.")
    turn_token: Number = Field(0, description="For a take-back.")
    offer_token: Number = Field(0, description="To accept, decline or withdraw.")


Action = Annotated[Move | Press, Field(discriminator="action")]


class Attendance(Schema):
    is_present: StrictBool
