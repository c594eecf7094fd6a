"""What every form of the results says alike."""

from collections.abc import Iterator
from textwrap import indent

from games.arena.checks import Check
from games.arena.contestant import number_of
from games.arena.entrants import Entrant
from games.arena.results import Results, Standing, Terms
from games.arena.script import PlayerFile
from games.rules import Position

MOST_PROBLEMS_SHOWN = 4
FIGURES = ("points", "wins", "ties", "losses", "forfeits")


def terms_in_words(terms: Terms) -> str:
    empty, games, seconds, seed = terms
    board = f"{empty.size}×{empty.size}, {empty.win_length} in a row"
    return f"{board}; games for each pairing: {games}; up to {seconds:g} s a move; seed {seed}"


def plain_points(points: float) -> float:
    return int(points) if points == int(points) else points


def figures_of(standing: Standing) -> list[float]:
    counts = [standing.counts[column] for column in ("wins", "ties", "losses")]
    return [plain_points(standing.points), *counts, len(standing.forfeits)]


def table_of(results: Results) -> list[list[object]]:
    """Return its heading and its rows. The files' names are left out if they are the students' own."""
    rows: list[list[object]] = [["Rank", "Student", *map(str.capitalize, FIGURES), "Checks", "File"]]
    for each in results.standings:
        label = each.entrant.label
        file = each.entrant.name.removesuffix(f" ({label})")
        rows.append([each.rank, label, *figures_of(each), _summary(each), file if file != label else ""])
    return rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]


def outcome_of(standing: Standing, check: Check) -> str:
    """Return "pass" or "fail", or nothing if the check was not made."""
    if check not in standing.findings:
        return ""
    if standing.findings[check]:
        return "fail"
    return "; ".join(["pass", *_caveats(standing.entrant)]) if check is Check.LOADS else "pass"


def findings_in_words(standing: Standing) -> list[str]:
    findings = [problem.in_full() for problem in standing.problems[:MOST_PROBLEMS_SHOWN]]
    findings += [f"Note: {note.in_full()}" for note in standing.notes]
    if standing.defeat and standing.entrant.student:
        findings.append(_defeat_in_words(standing.defeat))
    return findings


def _caveats(entrant: Entrant) -> Iterator[str]:
    """Yield what a teacher who reads only the sheet should know of how a player was loaded."""
    if entrant.candidates > 1:
        yield f"chosen from {entrant.candidates} players"
    if isinstance(entrant.source, PlayerFile):
        yield from (f"skipped line {line}" for line in sorted(entrant.source.unfinished))


def _summary(standing: Standing) -> str:
    remarks = []
    if standing.problems:
        remarks.append(_counted(len(standing.problems), "problem"))
    elif standing.entrant.student:
        remarks.append("passed")
    remarks.append(standing.verdict)
    if outcome_of(standing, Check.BOARD_CLASS) == "pass":
        remarks.append("its board is right")
    if standing.notes:
        remarks.append(_counted(len(standing.notes), "note"))
    return "; ".join(filter(None, remarks))


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def _defeat_in_words(game: Position) -> str:
    moves = ", ".join(f"{mark} {cell}" for cell, mark in game.history)
    start = f"It was player {number_of(game.turn)} ({game.turn}), and lost this game: {moves}"
    return f"{start}\n{indent(str(game.board), '    ')}"
