"""The results as pages that need nothing else: one for the teacher, and one for each student."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template

from games.arena.checks import Check
from games.arena.reports import wording
from games.arena.results import POINTS, Game, Results, Standing, Terms, Verdict
from games.rules import Mark

FOLDER = Path(__file__).parent
NOTHING_WRONG = "<p>Nothing was found wrong.</p>"
LONGEST_FILE_NAME = 60
NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)', re.IGNORECASE)
CHECKS_IN_WORDS = {
    Check.LOADS: "The file loads, and has a Player.",
    Check.MAKEMOVE: "makemove takes one free cell, and returns True.",
    Check.FULL_BOARD: "On a full board, makemove returns False.",
    Check.HAS_WON: "has_won is right for every line.",
    Check.HAS_LOST: "has_lost is right for every line.",
    Check.BOARD_CLASS: "Its own Board class works like the arena's.",
    Check.NO_FORFEIT: "It forfeits no game.",
}
VERDICTS_IN_WORDS = {
    Verdict.NEVER_LOST: "Your player never lost.",
    Verdict.CAN_BE_BEATEN: "Your player can be beaten.",
    Verdict.FAILED: "Your player failed to play.",
    Verdict.UNKNOWN: "",
}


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
    names = [each.entrant.label for each in results.standings]
    data = json.dumps({"size": results.terms.empty.size, "names": names, "games": games}, separators=(",", ":"))
    heading, *rows = wording.table_of(results)
    findings = [
        f"<h3><bdi>{escape(each.entrant.label)}</bdi></h3>{blocks}"
        for each in results.standings
        if (blocks := _findings(each))
    ]
    return _filled(
        "report.html",
        results.terms,
        heading=_cells("th", heading),
        table="\n".join(
            _cells("td", row, each.verdict.name.lower()) for row, each in zip(rows, results.standings, strict=True)
        ),
        cross="\n".join(_cross_table(results)),
        feedback="\n".join(findings) or NOTHING_WRONG,
        data=data.replace("<", "\\u003c"),
    )


def as_feedback(results: Results) -> dict[str, str]:
    """Return each student's page, by a file name that is theirs alone on any system."""
    pages: dict[str, str] = {}
    students = [each for each in results.standings if each.entrant.student]
    for standing in sorted(students, key=lambda each: each.entrant.student):
        stem = NOT_IN_A_FILE_NAME.sub("_", standing.entrant.student)[:LONGEST_FILE_NAME]
        taken = set(map(str.casefold, pages))
        names = [f"{stem}.html", *(f"{stem} {number}.html" for number in range(2, len(pages) + 2))]
        name = next(name for name in names if name.casefold() not in taken)
        pages[name] = _feedback_page(standing, results.terms)
    return pages


def _feedback_page(standing: Standing, terms: Terms) -> str:
    """Return a page that names no classmate, and gives no rank."""
    _, wins, ties, losses, forfeits = wording.figures_of(standing)
    record = f"It won {wins}, tied {ties} and lost {losses}" + (
        f", {forfeits} of them by forfeit." if forfeits else "."
    )
    checks = [
        f'<tr><th scope="row">{escape(words)}</th><td class="{outcome[:4]}">{outcome}</td></tr>'
        for check, words in CHECKS_IN_WORDS.items()
        if (outcome := wording.outcome_of(standing, check))
    ]
    return _filled(
        "feedback.html",
        terms,
        student=escape(standing.entrant.student),
        verdict=VERDICTS_IN_WORDS[standing.verdict],
        record=record if standing.counts and not standing.checkup.unplayable else "",
        findings=_findings(standing) or NOTHING_WRONG,
        checks="\n".join(checks),
    )


def _findings(standing: Standing) -> str:
    return "".join(f"<pre>{escape(text)}</pre>" for text in wording.findings_in_words(standing))


def _filled(page: str, terms: Terms, **parts: str) -> str:
    style = (FOLDER / "pages.css").read_text(encoding="utf-8")
    template = Template((FOLDER / page).read_text(encoding="utf-8"))
    return template.substitute(parts, style=style, terms=escape(wording.terms_in_words(terms)))


def _result(game: Game) -> str:
    if game.forfeits:
        return " ".join(f"{game.players[mark].label} forfeits: {problem}" for mark, problem in game.forfeits.items())
    return f"{game.players[game.position.winner].label} wins" if game.position.winner else "A tie"


def _cross_table(results: Results) -> Iterator[str]:
    points: dict[tuple[str, str], float] = defaultdict(float)
    for game in results.games:
        for mark in Mark:
            pair = game.players[mark].label, game.players[mark.other].label
            points[pair] += POINTS[game.outcome_for(mark)]
    names = [each.entrant.label for each in results.standings]
    half = results.terms.games / 2
    heads = "".join(f'<th scope="col" title="{escape(name)}">{place}</th>' for place, name in enumerate(names, 1))
    yield f"<tr><td></td>{heads}</tr>"
    for row, name in enumerate(names):
        cells = []
        for column, other in enumerate(names):
            got = points[name, other]
            kind = "won" if got > half else "lost" if got < half else "level"
            label = escape(f"{name} against {other}")
            button = (
                f'<button class="{kind}" value="{row},{column}" title="{label}">{wording.plain_points(got)}</button>'
            )
            cells.append(f"<td>{button * (row != column)}</td>")
        yield f'<tr><th scope="row">{row + 1}. <bdi>{escape(name)}</bdi></th>{"".join(cells)}</tr>'


def _cells(tag: str, values: list[object], kind: str = "heading") -> str:
    return (
        f'<tr class="{kind}">' + "".join(f"<{tag}><bdi>{escape(str(each))}</bdi></{tag}>" for each in values) + "</tr>"
    )
