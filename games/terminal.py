"""The game at a prompt, with no server and no database."""

import random
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from games.arena.contestant import ArenaFailure, Contestant, Forfeit
from games.arena.entrants import Entrant
from games.arena.options import player_file, prepare_process, print_notes
from games.engine import LEVELS, choose_move
from games.rules import MAX_GAMES, VARIANTS, CellTaken, Mark, Position, Score, WrongBoard
from games.rules.variants.ultimate import Place, playable_boards, small_boards
from games.text import printable

SECONDS_FOR_A_FILE = 10
SECONDS_FOR_AN_ENGINE = 1


class Side(NamedTuple):
    name: str
    chooser: str | Contestant | None
    """One of the computer's levels, someone's program, or None for a person."""


def main(arguments: Sequence[str]) -> None:
    options = _read_options(arguments)
    one = Mark.X if _pick(options.x) == "1" else Mark.O
    sides = {
        one: _side(options.player1, options.computer1, one),
        one.other: _side(options.player2, options.computer2, one.other),
    }
    first = {"x": Mark.X, "o": Mark.O, "1": one, "2": one.other}[_pick(options.first)]
    if _programs(sides):
        prepare_process()
    try:
        _play_match(sides, first, options)
        for computer in (options.computer1, options.computer2):
            if isinstance(computer, Entrant):
                print_notes(computer)
    except ArenaFailure as failure:
        sys.exit(str(failure))
    except (KeyboardInterrupt, EOFError):
        print("\nGoodbye.")
    finally:
        for program in _programs(sides).values():
            program.close()


def _read_options(arguments: Sequence[str]) -> Namespace:
    parser = ArgumentParser("tictactoe terminal", description="Play at this prompt, against a person or the computer.")
    who = ("1", "2", "random")
    for number in (1, 2):
        parser.add_argument(f"--player{number}", metavar="NAME", help=f"player {number}'s name")
        parser.add_argument(
            f"--computer{number}",
            type=_level_or_file,
            metavar="LEVEL|FILE",
            help=f"who plays for player {number}: {', '.join(LEVELS)}, or a file with a Player class",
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
        game = Position(options.size, options.win, variant=options.variant)
    except ValueError as error:
        parser.error(str(error))
    if not 1 <= options.games <= MAX_GAMES:
        parser.error(f"The number of games must be from 1 to {MAX_GAMES}, not {options.games}.")
    for computer in (options.computer1, options.computer2):
        if isinstance(computer, Entrant) and (misfit := computer.misfit_for(game)):
            parser.error(misfit)
    return options


def _level_or_file(text: str) -> str | Entrant:
    if text.lower() in LEVELS:
        return text.lower()
    if not (Path(text).suffix or Path(text).exists()):
        raise ArgumentTypeError(f"{text!r} is neither a file nor one of {', '.join(LEVELS)}")
    return player_file(text)


def _pick(choice: str) -> str:
    return random.choice("12") if choice == "random" else choice


def _side(name: str | None, computer: str | Entrant | None, mark: Mark) -> Side:
    name = printable(name or "")
    if isinstance(computer, Entrant):
        seconds = SECONDS_FOR_AN_ENGINE if computer.is_engine else SECONDS_FOR_A_FILE
        return Side(name or computer.name, computer.contestant(seconds))
    return Side(name or mark.value, computer)


def _programs(sides: Mapping[Mark, Side]) -> dict[Mark, Contestant]:
    return {mark: chooser for mark, (_, chooser) in sides.items() if chooser and not isinstance(chooser, str)}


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
    try:
        for mark, program in _programs(sides).items():
            program.begin(position.board, mark, str(random.random()), position.first)
        while not position.is_over:
            mark = position.turn
            position = _take_turn(sides[mark], position)
        _print_board(position)
        winner = position.winner
    except Forfeit as forfeit:
        print(f"{sides[mark].name} forfeits: {forfeit.problem.in_full()}")
        winner = mark.other
    print(f"{sides[winner].name} wins" if winner else "It's a tie")
    return winner


def _take_turn(side: Side, position: Position) -> Position:
    name, chooser = side
    _print_board(position)
    print(f"It is {name}'s turn." + ("" if name == position.turn else f" ({position.turn})"))
    _print_notes(position)
    if chooser is None:
        return _ask_move(position)
    row, column = choose_move(position, chooser) if isinstance(chooser, str) else chooser.move(position.board)
    print(f"{name} plays row {row + 1}, column {column + 1}.")
    return position.play(row, column)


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
