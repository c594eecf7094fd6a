from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_noop

from games.models import BoardKind
from games.presenting.looks.classic import ClassicLook, Lead, Shape, mark_path, square_path
from games.presenting.translation import gettext as _
from games.rules import Cell, Mark, Position
from games.rules.variants.ultimate import PLACES, Place, place_of, playable_boards, sends_to, small_board, small_boards

FRAME = Shape("frame", "M3 0Q3.06 4.5 3 9M6 0Q5.95 4.5 6 9M0 3Q4.5 2.94 9 3M0 6Q4.5 6.05 9 6")
SQUARES = {(row, column): square_path(3 * row, 3 * column, cells=3, inset=0.05) for row, column in PLACES}
WHOLE_BOARD = square_path(0, 0, cells=9, inset=0.05)
ANYWHERE = "*"
LETTERS: dict[Place | None, str] = {None: ANYWHERE} | {place: str(index) for index, place in enumerate(PLACES)}
NAMES = dict(
    zip(
        PLACES,
        (
            *(gettext_noop("top left"), gettext_noop("top middle"), gettext_noop("top right")),
            *(gettext_noop("middle left"), gettext_noop("centre"), gettext_noop("middle right")),
            *(gettext_noop("bottom left"), gettext_noop("bottom middle"), gettext_noop("bottom right")),
        ),
        strict=True,
    )
)


class UltimateLook(ClassicLook):
    def caption(self, board: BoardKind) -> str:
        return _("boards in a board")

    def sample(self) -> Sequence[Cell]:
        return (3, 3), (1, 1), (4, 4), (0, 0), (5, 5), (2, 2), (7, 1), (7, 8)

    def rules(self) -> str:
        return _(
            "Win three small boards in a row. "
            "The cell that you take picks the small board that your opponent must play in."
        )

    def more_rules(self) -> Sequence[str]:
        return (
            _("Take the top left cell of any small board, and they must play in the top left board."),
            _("Three in a row wins a small board. One that fills up without that counts for nobody."),
            _("If you are sent to a board that is won or full, you may play in any that is neither."),
            _("With no move left, and no three boards in a row, it is a tie."),
        )

    def shapes(self, position: Position) -> Sequence[Shape]:
        closed = {place: board.winner for place, board in small_boards(position.board).items() if not board.is_open}
        playable = () if position.is_over else playable_boards(position)
        shapes = [Shape("closed", "".join(map(SQUARES.__getitem__, closed))), FRAME]
        for mark in Mark:
            won = [mark_path(3 * row, 3 * column, mark, cells=3) for (row, column), by in closed.items() if by is mark]
            shapes.append(Shape(f"large {mark}", "".join(won)))
        frames = WHOLE_BOARD if len(playable) == len(PLACES) else "".join(map(SQUARES.__getitem__, playable))
        shapes.append(Shape(f"playable {position.turn}", frames, is_about_next_move=True))
        return [shape for shape in shapes if shape.path]

    def large_marks(self, position: Position) -> Mapping[Cell, Mark]:
        return {place: board.winner for place, board in small_boards(position.board).items() if board.winner}

    def note(self, position: Position) -> str:
        places = playable_boards(position)
        if len(places) > 1:
            note = _("The next move can be in any open board.")
        else:
            note = _("The %(place)s board is next.") % {"place": _(NAMES[places[0]])}
        if position.moves and small_board(position.board, place := place_of(position.moves[-1])).winner:
            taken = _("%(mark)s took the %(place)s board.") % {"mark": position.last_mover, "place": _(NAMES[place])}
            return f"{taken} {note}"
        return note

    def summary(self, position: Position) -> str:
        return " ".join(
            (_("%(mark)s has the %(place)s board.") if board.winner else _("The %(place)s board is tied."))
            % {"mark": board.winner, "place": _(NAMES[place])}
            for place, board in small_boards(position.board).items()
            if not board.is_open
        )

    def review_method(self) -> str:
        return _("The review looked for wins a few moves deep, and for moves that look weak.")

    def leads(self) -> Sequence[Lead]:
        sentence = _("That sends your opponent to the %(place)s board.")
        leads = [Lead(LETTERS[place], SQUARES[place], sentence % {"place": _(NAMES[place])}) for place in PLACES]
        return [*leads, Lead(ANYWHERE, WHOLE_BOARD, _("That lets your opponent pick any open board."))]

    def lead_letters(self, position: Position) -> str:
        letters = ["."] * 81
        board = position.board
        for row, column in position.legal_moves:
            # A move can close only its own board, so it need only be made if it points there.
            after = (
                board.place(row, column, position.turn) if (row % 3, column % 3) == (row // 3, column // 3) else board
            )
            letters[9 * row + column] = LETTERS[sends_to(after, (row, column))]
        return "".join(letters)
