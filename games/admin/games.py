"""Matches and games."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ReasonForm, ViewOnly, reasoned_action
from games.admin.people import search_players
from games.models import Game, Match, Player
from games.models.codes import read_code
from games.models.game import NO_RESULT
from games.models.match import UNFINISHED
from games.rules import Mark
from games.services import moderation
from games.templatetags.boards import board_picture
from games.web.exports import game_rows, spell_moves, spreadsheet

MOST_WORDS_IN_TWO_NAMES = 8


def search_matches(request: HttpRequest, term: str) -> QuerySet[Match]:
    """Find matches by their code, by one player's name, or by the names of both."""
    named = search_players(request, term)
    found = Q(code=read_code(term) or "") | Q(player_x__in=named) | Q(player_o__in=named)
    words = [word for word in term.replace(",", " ").split() if word.casefold() != "vs"]
    # A name can have spaces in it, so any of them may be where the second begins.
    for gap in range(1, len(words) if len(words) <= MOST_WORDS_IN_TWO_NAMES else 0):
        one, other = (_likeliest_players(request, " ".join(name)) for name in (words[:gap], words[gap:]))
        found |= Q(player_x__in=one, player_o__in=other) | Q(player_x__in=other, player_o__in=one)
    return Match.objects.filter(found)


def _likeliest_players(request: HttpRequest, name: str) -> QuerySet[Player]:
    """Return the players of just this name, or else those that it is part of. So "bob cy" is not Bobby and Lucy."""
    exactly = Player.objects.filter(name__iexact=name)
    return exactly if exactly.exists() else search_players(request, name)


def describe(player: Player | None) -> str:
    return f"{player} ({player.tag})" if player else "-"


def picture(game: Game) -> str:
    return render_to_string("match/picture.html", board_picture(game.position, str(_("The board"))))


@admin.register(Match)
class MatchAdmin(ViewOnly):
    acting_permission = "games.end_match"
    actions = [reasoned_action("end_match", _("End match"), moderation.end_match, permission="act")]
    list_display = ["code", "x", "o", "board", "mode", "status", "created_at"]
    list_filter = ["status", "mode", "variant"]
    list_select_related = ["player_x", "player_o"]
    search_fields = ["code"]
    search_help_text = _("A player's name, the names of both, or a match's code or link.")
    fields = [
        *("code", "status", "mode", "player_x", "player_o", "board", "games_planned", "turn_seconds"),
        *("listed", "given_moves", "ended_by", "created_at", "rematch", "its_games"),
    ]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Match], search_term: str) -> Any:
        term = search_term.strip()
        # By id, so that the database can stop after one page instead of sorting every match that it finds.
        return (queryset.filter(pk__in=search_matches(request, term).values("pk")) if term else queryset), False

    def needless_actions(self, match: Match) -> set[str]:
        return set() if match.status in UNFINISHED else {"end_match"}

    @admin.display(description="X")
    def x(self, match: Match) -> str:
        return describe(match.player_x)

    @admin.display(description="O")
    def o(self, match: Match) -> str:
        return describe(match.player_o)

    @admin.display(description=_("board"))
    def board(self, match: Match) -> str:
        return str(match.terms.board)

    @admin.display(description=_("games"))
    def its_games(self, match: Match) -> str:
        links = (
            (reverse("admin:games_game_change", args=[game.pk]), picture(game), game)
            for game in match.games.order_by("number")
        )
        return format_html('<div class="game-list">{}</div>', format_html_join("", '<a href="{}">{}{}</a>', links))


def result_of(game: Game, winner: str, *, with_name: bool = True) -> str:
    if not winner:
        return gettext("Tie")
    who = f"{game.match.player(Mark(winner))} ({winner})" if with_name else winner
    return gettext("%(name)s wins") % {"name": who}


class GameForm(ReasonForm):
    def describe(self, game: Game) -> str:
        result = game.get_ending_display() or gettext("Still being played")
        if game.ending not in NO_RESULT:
            result = f"{result_of(game, game.winner)} ({result})"
        players = {"x": describe(game.match.player_x), "o": describe(game.match.player_o)}
        return render_to_string("admin/games/chosen_game.html", {"game": game, "result": result} | players)


class ResultForm(GameForm):
    field_order = ["winner"]

    def __init__(self, data: Any, objects: list[Game]) -> None:
        super().__init__(data, objects)
        game = objects[0]
        is_alone = len(objects) == 1
        choices = {winner or "tie": result_of(game, winner, with_name=is_alone) for winner in ("X", "O", "")}
        initial = (game.winner or "tie") if is_alone else None
        self.fields["winner"] = forms.ChoiceField(
            label=_("Result"), choices=choices, initial=initial, widget=forms.RadioSelect
        )
        self.order_fields(self.field_order)

    def arguments(self) -> dict[str, Any]:
        winner = self.cleaned_data["winner"]
        return {"winner": None if winner == "tie" else Mark(winner)}

    def summary(self, game: Game) -> str:
        old, new = (result_of(game, each, with_name=False) for each in (game.winner, self.arguments()["winner"]))
        values = {"old": old, "ending": game.get_ending_display(), "new": new}
        return " " + gettext("from “%(old)s (%(ending)s)” to “%(new)s”") % values


@admin.register(Game)
class GameAdmin(ViewOnly):
    acting_permission = "games.correct_game"
    actions = [
        reasoned_action("void", _("Void game"), moderation.void_game, permission="act", form_class=GameForm),
        reasoned_action("restore", _("Restore game"), moderation.restore_game, permission="act", form_class=GameForm),
        reasoned_action(
            "correct", _("Correct result"), moderation.correct_result, permission="act", form_class=ResultForm
        ),
        "export",
        "export_workbook",
    ]
    list_display = ["__str__", "x", "o", "board", "winner", "ending", "is_voided", "finished_at"]
    list_filter = ["match__mode", "match__variant", "ending", "voided", "finished_at"]
    search_fields = ["match__code"]
    search_help_text = MatchAdmin.search_help_text
    fields = [
        *("final_board", "match", "number", "x", "o", "board", "first", "moves_played"),
        *("winner", "ending", "is_voided", "started_at", "finished_at"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.with_players()

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Game], search_term: str) -> Any:
        term = search_term.strip()
        if not term:
            return queryset, False
        return queryset.filter(match__in=search_matches(request, term)), False

    def get_ordering(self, request: HttpRequest) -> Any:
        # The order in which a search finds them, so that the database can stop after one page.
        return ["-match_id", "-number"] if request.GET.get("q") else self.ordering

    def needless_actions(self, game: Game) -> set[str]:
        if game.ending in NO_RESULT:
            return {"void", "restore", "correct"}
        return {"void" if game.voided else "restore"}

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url() if game.ending else game.match.get_absolute_url()

    @admin.action(description=_("Export as CSV"), permissions=["view"])
    def export(self, request: HttpRequest, games: Any) -> HttpResponseBase:
        return spreadsheet("games", "csv", game_rows(games))

    @admin.action(description=_("Export as .xlsx"), permissions=["view"])
    def export_workbook(self, request: HttpRequest, games: Any) -> HttpResponseBase:
        return spreadsheet("games", "xlsx", game_rows(games))

    @admin.display(description="X")
    def x(self, game: Game) -> str:
        return describe(game.match.player_x)

    @admin.display(description="O")
    def o(self, game: Game) -> str:
        return describe(game.match.player_o)

    @admin.display(description=_("board"))
    def board(self, game: Game) -> str:
        return str(game.match.terms.board)

    @admin.display(description=_("voided"), ordering="voided")
    def is_voided(self, game: Game) -> str:
        # In words, because admin's icons would put a red cross on every ordinary game.
        return str(_("Voided")) if game.voided else "-"

    @admin.display(description=_("position"))
    def final_board(self, game: Game) -> str:
        return format_html('<div class="game-picture">{}</div>', picture(game))

    @admin.display(description=_("moves"))
    def moves_played(self, game: Game) -> str:
        return spell_moves(game.position.moves)
