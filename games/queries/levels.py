"""How far a player has got against the computer's levels. It is all read from their games."""

from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Case, F, Q, Value, When
from django.db.models.functions import Concat

from games import sources
from games.engine import is_always_held
from games.models import BoardKind, Game, Level, Match, Player
from games.models.game import BOARD, GameQuerySet

LOSSES_BEFORE_AN_EASIER_LEVEL = 3
# The person in a match against the computer is its creator.
PERSONS_MARK = Case(When(match__player_x=F("match__creator"), then=Value("X")), default=Value("O"))
LEVEL = Concat("match__player_x__level", "match__player_o__level")


class Progress(NamedTuple):
    """The levels that a player has passed on one board."""

    board: BoardKind
    passed: frozenset[str]

    @property
    def steps(self) -> list[tuple[Level, bool]]:
        return [(level, level in self.passed) for level in Level]

    @property
    def ends_with_a_tie(self) -> bool:
        return tie_passes(Level.BEST, self.board)


def tie_passes(level: str, board: BoardKind) -> bool:
    """Return whether a tie is the most that can be had against a level on a board."""
    return level == Level.BEST and is_always_held(*board)


def progress_of(player: Player) -> list[Progress]:
    """Return a player's progress on each board where they have passed a level, without hints or take-backs."""
    unaided = _games_of(player.pk).filter(was_helped=False)
    not_lost = unaided.filter(Q(winner="") | Q(winner=PERSONS_MARK))
    passed: dict[BoardKind, set[str]] = defaultdict(set)
    for level, winner, *columns in not_lost.values_list(LEVEL, "winner", *BOARD).distinct():
        board = BoardKind(*columns)
        if winner or tie_passes(level, board):
            passed[board].add(level)
    return [Progress(board, frozenset(levels)) for board, levels in sorted(passed.items())]


def last_level(player: Player) -> str:
    """Return the level of a player's newest match against the computer, or nothing."""
    newest = Match.objects.filter(creator=player, source=sources.COMPUTER.name).order_by("-pk")
    return "".join(newest.values_list("player_x__level", "player_o__level").first() or ())


def losses_since_a_win(match: Match) -> int:
    """Count a person's losses to a match's level on its board since they last won, as far as that matters."""
    computer = match.player_o if match.player_x_id == match.creator_id else match.player_x
    against_it = Q(match__player_x=computer) | Q(match__player_o=computer)
    alike = _games_of(match.creator_id).on(match.terms.board).filter(against_it)
    decided = alike.exclude(winner="").order_by("-pk")
    latest = decided.values_list("winner", PERSONS_MARK)[:LOSSES_BEFORE_AN_EASIER_LEVEL]
    were_lost = [winner != own_mark for winner, own_mark in latest]
    return sum(takewhile(bool, were_lost))


def _games_of(player_id: int) -> GameQuerySet:
    return Game.objects.scored().filter(match__creator=player_id, match__source=sources.COMPUTER.name)
