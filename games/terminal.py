"""The game at a prompt, with no server and no database."""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine import LEVELS, choose_move
from games.rules import MAX_GAMES, VARIANTS, CellTaken, Mark, Position, Score, WrongBoard
from games.rules.variants.ultimate import Place, playable_boards, small_boards


class Side(NamedTuple):
    name: str
    level: str | None
    """None for a person."""


def main(arguments: Sequence[str]) -> None:
    options = _read_options(arguments)
    one = Mark.X if _pick(options.x) == "1" else Mark.O
    sides = {
        one: _side(options.player1, options.computer1, one),
        one.other: _side(options.player2, options.computer2, one.other),
    }
    first = {"x": Mark.X, "o": Mark.O, "1": one, "2": one.other}[_pick(options.first)]
    try:
        _play_match(sides, first, options)
    except (KeyboardInterrupt, EOFError):
        print("\nGoodbye.")


def _read_options(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser("tictactoe terminal", description="Play at this prompt, against a person or the computer.")
    who = ("1", "2", "random")
    for number in (1, 2):
        parser.add_argument(f"--player{number}", metavar="NAME", help=f"player {number}'s name")
        parser.add_argument(
            f"--computer{number}",
            type=str.lower,
            choices=LEVELS,
            help=f"the computer plays for player {number}",
        )
    parser.add_argument("--x", choices=who, default="1", help="which player is X (default: 1)")
    parser.add_argument(
        "--first",
        type=str.lower,
        choices=("x", "o", *who),
        default="x",
        help="who starts game 1 (default: x)",
    )
    parser.add_argument("--games", type=int, default=1, help=f"how many games, 1 to {MAX_GAMES} (default: 1)")
    parser.add_argument("--size", type=int, help="the board's size, 3 to 19 (default: 3)")
    parser.add_argument("--win", type=int, help="how many in a row win (default: the size)")
    parser.add_argument("--variant", type=str.lower, choices=VARIANTS, default="classic", help="(default: classic)")
    options = parser.parse_args(arguments)
    try:
        Position(options.size, options.win, variant=options.variant)
    except ValueError as error:
        parser.error(str(error))
    if not 1 <= options.games <= MAX_GAMES:
        parser.error(f"The number of games must be from 1 to {MAX_GAMES}, not {options.games}.")
    return options


def _pick(choice: str) -> str:
    return random.choice("12") if choice == "random" else choice


def _side(name: str | None, level: str | None, mark: Mark) -> Side:
    name = "".join(filter(str.isprintable, name or "")).strip()
    return Side(name or mark.value, level)


def _play_match(sides: Mapping[Mark, Side], first: Mark, options: Namespace) -> None:
    score, rules = Score(), VARIANTS[options.variant]
    if rules.only_board:
        print(rules.in_words)
    for number in range(1, options.games + 1):
        if options.games > 1:
            print(f"\nGame {number} of {options.games}")
        score = score.after(_play_game(sides, Position(options.size, options.win, first, variant=options.variant)))
        first = first.other
        if options.games > 1:
            print(f"Score: {sides[Mark.X].name} {score.x}, {sides[Mark.O].name} {score.o}, ties {score.ties}")
    if options.games > 1:
        print(f"{sides[score.leader].name} wins the match" if score.leader else "The match is drawn")


def _play_game(sides: Mapping[Mark, Side], position: Position) -> Mark | None:
    while not position.is_over:
        side = sides[position.turn]
        _print_board(position)
        print(f"It is {side.name}'s turn." + ("" if side.name == position.turn else f" ({position.turn})"))
        _print_notes(position)
        if side.level:
            row, column = choose_move(position, side.level)
            print(f"{side.name} plays row {row + 1}, column {column + 1}.")
            position = position.play(row, column)
        else:
            position = _ask_move(position)
    _print_board(position)
    print(f"{sides[position.winner].name} wins" if position.winner else "It's a tie")
    return position.winner


def _print_board(position: Position) -> None:
    print("\n   " + "".join(f"{column:>2}  " for column in range(1, position.size + 1)).rstrip())
    block = position.rules.block
    for index, line in enumerate(str(position.board).splitlines()):
        if block > 1:
            line = _with_small_boards(line, index, block)
        row = "" if index % 2 else index // 2 + 1
        print(f"{row:>2} {line}".rstrip())
    print()


def _with_small_boards(line: str, index: int, block: int) -> str:
    """Leave rules only between the small boards. A cell is four characters wide and two lines high."""
    is_between = (index + 1) % (2 * block) == 0
    if index % 2:
        line = line.replace("+", "-") if is_between else " " * len(line)
    else:
        line = "|".join(" . " if cell.isspace() else cell for cell in line.split("|")).replace("|", " ")
    width = 4 * block
    return ("+" if is_between else "|").join(line[start : start + width - 1] for start in range(0, len(line), width))


def _print_notes(position: Position) -> None:
    if cell := position.next_to_vanish:
        print(f"The mark at row {cell[0] + 1}, column {cell[1] + 1} vanishes next.")
    if position.rules.block > 1:
        for place, board in small_boards(position.board).items():
            if board.winner:
                print(f"{board.winner} has won {_spell(place)}.")
        places = playable_boards(position)
        print(f"Play in {_spell(places[0]) if len(places) == 1 else 'any small board that is not won or full'}.")


def _spell(place: Place) -> str:
    top, left = 3 * place[0], 3 * place[1]
    return f"rows {top + 1}-{top + 3}, columns {left + 1}-{left + 3}"


def _ask_move(position: Position) -> Position:
    while True:
        row, column = _ask_number("row", position.size), _ask_number("column", position.size)
        try:
            return position.play(row - 1, column - 1)
        except CellTaken:
            print(f"Row {row}, column {column} is already taken. Try again.")
        except WrongBoard:
            print(f"Row {row}, column {column} is in a small board that you cannot play in now. Try again.")


def _ask_number(what: str, size: int) -> int:
    while True:
        try:
            number = int(input(f"What {what} (1-{size})? "))
        except ValueError:
            print(f"That is not a number. Type one from 1 to {size}, or press Ctrl-C to stop.")
        else:
            if 1 <= number <= size:
                return number
            print(f"There is no {what} {number}: that is off the grid.")
