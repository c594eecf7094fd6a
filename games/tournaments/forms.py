from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.models import Terms
from games.presenting.times import duration
from games.tournaments.formats.duration import live_seconds
from games.tournaments.formats.pairing import round_robin_rounds
from games.tournaments.models import MAX_TITLE_LENGTH, MOST_IN_A_ROUND_ROBIN, MOST_PLAYERS, Format, Naming, Tournament
from games.tournaments.services import ROUNDS_FOR
from games.web.forms import DAY, HOUR, MAX_TURN_SECONDS, BoardChoiceForm, ClockMenu, NameField, NumberField, WordField
from games.web.start_forms import TermsForm

LIVE = "live"
LEAGUE = "league"
LIVE_TURN_SECONDS = 30
LONGEST_LIVE_TURN = 300
MOST_GAMES = 10
MOST_ROUNDS = 20
MOST_DAYS = 14


class FormatField(WordField):
    def to_python(self, value: Any) -> str:
        word = super().to_python(value)
        return Format.ROUND_ROBIN if word.replace(" ", "").replace("_", "") == "roundrobin" else word


class TournamentForm(BoardChoiceForm):
    name = NameField(MAX_TITLE_LENGTH, label=_("Tournament name"), required=False, attrs={"autocomplete": "off"})
    format = FormatField(label=_("Format"), choices=Format, required=False)
    pace = WordField(label=_("Pace"), choices={LIVE: _("Live"), LEAGUE: _("League")}, required=False)
    days = NumberField(_("Days for each round"), 1, MOST_DAYS)
    games = NumberField(_("Games for each pairing"), 1, MOST_GAMES)
    rounds = NumberField(_("Rounds"), 1, MOST_ROUNDS, _("Automatic"))
    seconds = NumberField(_("Seconds per turn"), 1, MAX_TURN_SECONDS, widget=ClockMenu(_("Automatic")))
    players = NumberField(_("Players expected"), 2, MOST_PLAYERS)
    programs = forms.BooleanField(label=_("Programs may join"), required=False)
    names = WordField(label=_("Players' names"), choices=Naming, required=False)

    LINKABLE = (
        "variant",
        "size",
        "win",
        "games",
        "seconds",
        "format",
        "rounds",
        "pace",
        "days",
        "players",
        "programs",
        "names",
    )
    DEFAULTS: dict[str, Any] = {
        "size": 3,
        "win": 3,
        "games": 2,
        "format": Format.SWISS.value,
        "pace": LIVE,
        "days": 7,
        "players": 16,
        "names": Naming.OWN.value,
    }

    def __init__(self, data: Any = None, **options: Any) -> None:
        if data and "format" in data:
            data = dict(data.items()) | {"format": FormatField().to_python(data["format"])}
        super().__init__(data, **options)

    @staticmethod
    def values_for(tournament: Tournament) -> dict[str, Any]:
        """Return the values that would make another tournament like this one."""
        values = TermsForm.values_for(tournament.terms) | {"name": tournament.name, "format": tournament.format}
        values |= {"names": tournament.naming, "programs": "on" if tournament.takes_programs else None}
        values |= {"pace": LIVE if tournament.is_live else LEAGUE, "days": tournament.round_days}
        values["rounds"] = tournament.rounds if tournament.format == Format.SWISS else None
        return {field: value for field, value in values.items() if value}

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        data |= {field: default for field, default in self.DEFAULTS.items() if field in data and not data[field]}
        if data.get("pace") == LIVE and (data.get("seconds") or 0) > LONGEST_LIVE_TURN:
            self.add_error("seconds", _("A live turn can last five minutes at most, or one player could hold up all."))
        if data.get("pace") == LEAGUE and "days" in data and (data.get("seconds") or 0) > data["days"] * DAY:
            self.add_error("seconds", _("A turn cannot be longer than a round."))
        return data

    def round_days(self) -> int | None:
        return self.cleaned_data["days"] if self.cleaned_data["pace"] == LEAGUE else None

    def terms(self) -> Terms:
        days = self.round_days()
        data = self.cleaned_data
        seconds = data["seconds"] or (days * DAY // 2 if days else LIVE_TURN_SECONDS)
        return Terms(games_planned=data["games"], turn_seconds=seconds).on(self.chosen_board())

    def advice_as_it_stands(self) -> list[str]:
        """Return the advice for what its fields show, whether or not they were sent."""
        filled = self if self.is_bound else TournamentForm(self.initial)
        return filled.advice() if filled.is_valid() else []

    def advice(self) -> list[str]:
        """Return how long it will take, and what to beware of."""
        data = self.cleaned_data
        terms = self.terms()
        days = self.round_days()
        players = data["players"]
        format = Format(data["format"])
        asked = (data["rounds"] if format == Format.SWISS else None) or ROUNDS_FOR[format](players)
        rounds = min(asked, round_robin_rounds(players))
        values = {"players": players, "rounds": rounds, "turn": duration(terms.turn_seconds or 0)}
        if days:
            text = ngettext(
                "%(players)d players: %(rounds)d round, in up to %(time)s, at %(turn)s a turn.",
                "%(players)d players: %(rounds)d rounds, in up to %(time)s, at %(turn)s a turn.",
                rounds,
            )
            seconds = rounds * days * DAY
        else:
            text = ngettext(
                "%(players)d players: %(rounds)d round, in about %(time)s, at %(turn)s a turn.",
                "%(players)d players: %(rounds)d rounds, in about %(time)s, at %(turn)s a turn.",
                rounds,
            )
            seconds = live_seconds(rounds=rounds, games=data["games"], variant=terms.variant, size=terms.size)
            step = 60 if seconds < HOUR / 4 else 300
            seconds = max(step, round(seconds / step) * step)
        advice = [text % (values | {"time": duration(seconds)})]
        if rounds < asked:
            advice.append(gettext("It will end there, because by then everyone has met everyone."))
        if format == Format.ROUND_ROBIN and players > MOST_IN_A_ROUND_ROBIN:
            advice.append(gettext("A round robin takes %d players at most.") % MOST_IN_A_ROUND_ROBIN)
        if terms.board.key == "3-3":
            advice.append(gettext("Classic 3×3 mostly ties. Vanishing is as quick, and 5×5 or Ultimate go deeper."))
        return advice
