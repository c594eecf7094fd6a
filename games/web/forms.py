"""Fields and forms that several pages share: a name, a board and a clock."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import BoardKind, Kind, Player, Variant
from games.models.names import MAX_NAME_LENGTH, clean_name
from games.models.terms import PRESETS
from games.presenting.times import duration
from games.rules import MAX_SIZE, MIN_SIZE
from games.services.players import is_made_up
from games.text import plain_digits

HOUR = 3600
DAY = 86_400
MAX_TURN_SECONDS = 7 * DAY
CLOCK_PRESETS = (10, 30, 60, 300, HOUR, 12 * HOUR, DAY, 3 * DAY)
# A classic board's radio button has its two numbers, and a variant's its name.
RADIOS = {key.replace("-", ","): board for key, board in PRESETS.items()}
BOARD_FIELDS = ("board", "size", "win")


def _radio_for(values: Mapping[str, Any]) -> str:
    candidates = (str(values.get("variant", "")).strip().lower(), f"{values.get('size')},{values.get('win')}")
    return next((value for value in candidates if value in RADIOS), "")


class NameField(forms.CharField):
    def __init__(self, longest: int = MAX_NAME_LENGTH, **options: Any) -> None:
        # No max_length, whose attribute would have browsers cut a name by UTF-16 units, silently.
        too_long = _("A name can have up to %(limit_value)d characters, and this one has %(show_value)d.")
        attributes = {"dir": "auto", "autocomplete": "nickname"} | options.pop("attrs", {})
        super().__init__(
            validators=[MaxLengthValidator(longest, too_long)],
            widget=forms.TextInput(attributes),
            **options,
        )

    def to_python(self, value: Any) -> str:
        return clean_name(value or "")


class NumberField(forms.IntegerField):
    def __init__(self, label: Any, least: int, most: int, placeholder: Any = "", **options: Any) -> None:
        self.range = (least, most)
        # A text input, because a number input would drop what was typed if it is not a number.
        widget = forms.TextInput({"inputmode": "numeric", "placeholder": placeholder, "autocomplete": "off"})
        options.setdefault("widget", widget)
        super().__init__(label=label, min_value=least, max_value=most, required=False, **options)

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value.strip() if isinstance(value, str) else value)
        except forms.ValidationError:
            message = gettext("Enter a whole number from %(least)d to %(most)d.")
            raise forms.ValidationError(message % {"least": self.range[0], "most": self.range[1]}) from None


class ClockMenu(forms.Select):
    """The presets, and whatever else a link asked for."""

    def __init__(self, without_one: Any, *, longest: int = MAX_TURN_SECONDS) -> None:
        super().__init__()
        self.without_one = without_one
        self.presets = [seconds for seconds in CLOCK_PRESETS if seconds <= longest]

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        times = {str(seconds): duration(seconds) for seconds in self.presets}
        for asked in set(value) - {"", *times}:
            times[asked] = (duration(int(asked)) if asked.isdecimal() and len(asked) < 9 else "") or asked
        self.choices = [("", self.without_one), *times.items()]
        return super().optgroups(name, value, attrs)


class WordField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


def name_to_offer(player: Player | None) -> str:
    """Return what to fill a name's field with. A made-up name is left out, to make room for a real one."""
    return "" if player is None or is_made_up(player.name) else player.name


class JoinForm(forms.Form):
    name = NameField(label=_("Your name"), required=False)

    def fit_to(self, player: Player | None) -> Self:
        """Show who plays if the name is left empty. A member's cannot be changed here."""
        if player:
            self.fields["name"].widget.attrs |= {"placeholder": player.name, "readonly": player.kind == Kind.MEMBER}
        return self

    @classmethod
    def offered_to(cls, player: Player | None) -> Self:
        return cls(initial={"name": name_to_offer(player)}).fit_to(player)


class BoardChoiceForm(forms.Form):
    """A preset, or any classic board by its numbers."""

    board = forms.ChoiceField(
        label=_("Board"),
        choices={value: value for value in RADIOS},
        widget=forms.RadioSelect,
        required=False,
    )
    variant = WordField(
        choices=Variant,
        required=False,
        error_messages={"invalid_choice": _("There is no variant called “%(value)s”. Pick a board.")},
    )
    size = NumberField(_("Board size"), MIN_SIZE, MAX_SIZE)
    win = NumberField(_("Win length"), MIN_SIZE, MAX_SIZE)

    LINKABLE: tuple[str, ...]
    DEFAULTS: dict[str, Any]

    def __init__(self, data: Mapping[str, Any] | None = None, **options: Any) -> None:
        super().__init__(None if data is None else self._with_one_board(dict(data.items())), **options)

    @staticmethod
    def _with_one_board(data: dict[str, Any]) -> dict[str, Any]:
        """Settle on the preset or the numbers, whichever was changed.

        Without JavaScript they cannot follow each other.
        """
        data |= {field: plain_digits(data[field]) for field in ("size", "win") if isinstance(data.get(field), str)}
        changed = {field for field in BOARD_FIELDS if data.get(field) != data.get(f"shown-{field}")}
        if picked := RADIOS.get(data.get("board", "")):
            is_classic = picked.variant == Variant.CLASSIC
            if is_classic and changed == {"board"}:
                data |= {"size": str(picked.size), "win": str(picked.win_length)}
            elif not is_classic and ("board" in changed or not changed or data.get("size") == str(picked.size)):
                data["variant"] = picked.variant
        return data | {"board": _radio_for(data)}

    @classmethod
    def prefilled(cls, remembered: Mapping[str, Any], link: Mapping[str, Any], names: Mapping[str, str]) -> Self:
        """Return the form as it was last used; or, checked, as a link describes it."""
        linked = {field: plain_digits(link[field]).strip().lower() for field in cls.LINKABLE if field in link}
        if linked:
            # A link means the same match to everyone, whatever they played last.
            values = cls.DEFAULTS | {"win": linked.get("size", 3)} | linked
        else:
            values = cls.DEFAULTS | dict(remembered)
        values |= {**names, "board": _radio_for(values)}
        return (
            cls(values | {f"shown-{field}": values[field] for field in BOARD_FIELDS})
            if linked
            else cls(initial=values)
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "size" in data and "win" in data:
            data["size"] = data["size"] or MIN_SIZE
            data["win"] = data["win"] or data["size"]
            if data["win"] > data["size"]:
                message = gettext("A line of %(win)d does not fit on a board of size %(size)d.")
                self.add_error("win", message % data)
        return data

    @property
    def presets(self) -> list[tuple[Any, BoardKind]]:
        return [(radio, RADIOS[radio.data["value"]]) for radio in self["board"]]

    @property
    def shown_board(self) -> list[tuple[str, Any]]:
        """Hidden fields, by which `clean` can tell what was changed."""
        return [(f"shown-{field}", self[field].value() or "") for field in BOARD_FIELDS]

    @property
    def board_on_show(self) -> BoardKind:
        """The board that its fields describe, checked or not. If they describe none, it is the first preset."""
        with suppress(ValueError):
            return RADIOS.get(self["board"].value()) or BoardKind.from_key(
                f"{self['size'].value()}-{self['win'].value()}"
            )
        return next(iter(PRESETS.values()))

    def chosen_board(self) -> BoardKind:
        data = self.cleaned_data
        return PRESETS.get(data["variant"]) or BoardKind(Variant.CLASSIC.value, data["size"], data["win"])
