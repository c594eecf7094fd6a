"""The results: at the prompt, as a marks sheet, and as a page."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from textwrap import indent

from games.arena.contestant import number_of
from games.arena.league import EntrantRecord, Game, Results
from games.rules import Mark, Position
from games.text import never_a_formula

COLUMNS = ("rank", "name", "points", "wins", "ties", "losses", "forfeits")
MOST_PROBLEMS_SHOWN = 4
PAGE = Path(__file__).with_name("report.html")


def as_text(results: Results) -> str:
    feedback = [
        f"{each.entrant.name}\n{indent(text, '  ')}\n" for each in results.standings if (text := _feedback(each))
    ]
    rows = [[*map(str.capitalize, COLUMNS), "Checks"]]
    rows += [[*map(str, _figures(each)), _summary(each)] for each in results.standings]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = "><>>>>><"
    table = ["  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in rows]
    return "\n".join([*feedback, _terms(results), "", *table])


def as_csv(results: Results) -> str:
    text = io.StringIO()
    rows = ([*_figures(each), " | ".join(map(str, each.problems[:MOST_PROBLEMS_SHOWN]))] for each in results.standings)
    csv.writer(text).writerows([[*COLUMNS, "problem"], *(map(never_a_formula, row) for row in rows)])
    # Without a byte-order mark, Excel misreads accents.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def as_html(results: Results) -> str:
    places = {each.entrant: place for place, each in enumerate(results.standings)}
    games = [
        {
            "players": [places[game.players[mark]] for mark in Mark],
            "moves": game.position.moves,
            "line": game.position.winning_cells,
            "result": _result(game),
        }
        for game in results.games
    ]
    names = [each.entrant.name for each in results.standings]
    data = json.dumps({"size": results.terms.empty.size, "names": names, "games": games}, separators=(",", ":"))
    return Template(PAGE.read_text(encoding="utf-8")).substitute(
        terms=escape(_terms(results)),
        heading=_cells("th", [*map(str.capitalize, COLUMNS), "Checks"]),
        table="\n".join(_cells("td", [*_figures(each), _summary(each)]) for each in results.standings),
        cross="\n".join(_cross_table(results)),
        feedback="\n".join(
            f"<h3><bdi>{escape(each.entrant.name)}</bdi></h3><pre>{escape(text)}</pre>"
            for each in results.standings
            if (text := _feedback(each))
        )
        or "<p>Nothing was found wrong.</p>",
        data=data.replace("<", "\\u003c"),
    )


def _terms(results: Results) -> str:
    empty, games, seconds, seed = results.terms
    board = f"{empty.size}×{empty.size}, {empty.win_length} in a row"
    return f"{board}; games for each pairing: {games}; up to {seconds:g} s a move; seed {seed}"


def _figures(standing: EntrantRecord) -> list[object]:
    counts = [standing.counts[column] for column in ("wins", "ties", "losses")]
    return [standing.rank, standing.entrant.name, _points(standing.points), *counts, len(standing.forfeits)]


def _points(points: float) -> float:
    return int(points) if points.is_integer() else points


def _summary(standing: EntrantRecord) -> str:
    count = len(standing.problems)
    checkup = standing.checkup
    remarks = []
    if count:
        remarks.append("1 problem" if count == 1 else f"{count} problems")
    elif standing.entrant.is_handed_in:
        remarks.append("passed")
    if checkup.verdict:
        remarks.append(checkup.verdict)
    if checkup.has_good_board:
        remarks.append("its board is right")
    return "; ".join(remarks)


def _feedback(standing: EntrantRecord) -> str:
    parts = [problem.in_full() for problem in standing.problems[:MOST_PROBLEMS_SHOWN]]
    if defeat := standing.checkup.defeat:
        parts.append(_describe_defeat(defeat))
    return "\n".join(parts)


def _describe_defeat(game: Position) -> str:
    moves = ", ".join(f"{mark} {cell}" for cell, mark in game.history)
    start = f"It was player {number_of(game.turn)} ({game.turn}), and lost this game: {moves}"
    return f"{start}\n{indent(str(game.board), '    ')}"


def _result(game: Game) -> str:
    if game.forfeits:
        return " ".join(f"{game.players[mark].name} forfeits: {problem}" for mark, problem in game.forfeits.items())
    return f"{game.players[game.position.winner].name} wins" if game.position.winner else "A tie"


def _cross_table(results: Results) -> Iterator[str]:
    points: dict[tuple[str, str], float] = defaultdict(float)
    for game in results.games:
        for mark in Mark:
            pair = game.players[mark].name, game.players[mark.other].name
            points[pair] += {"wins": 1, "ties": 0.5, "losses": 0}[game.outcome_for(mark)]
    names = [each.entrant.name for each in results.standings]
    half = results.terms.games / 2
    heads = "".join(f'<th scope="col" title="{escape(name)}">{place}</th>' for place, name in enumerate(names, 1))
    yield f"<tr><td></td>{heads}</tr>"
    for row, name in enumerate(names):
        cells = []
        for column, other in enumerate(names):
            got = points[name, other]
            kind = "won" if got > half else "lost" if got < half else "level"
            label = escape(f"{name} against {other}")
            button = f'<button class="{kind}" value="{row},{column}" title="{label}">{_points(got)}</button>'
            cells.append(f"<td>{button * (row != column)}</td>")
        yield f'<tr><th scope="row">{row + 1}. <bdi>{escape(name)}</bdi></th>{"".join(cells)}</tr>'


def _cells(tag: str, values: list[object]) -> str:
    return "<tr>" + "".join(f"<{tag}><bdi>{escape(str(each))}</bdi></{tag}>" for each in values) + "</tr>"
