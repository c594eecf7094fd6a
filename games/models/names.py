"""What people type as a name, made safe to show beside other text."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

DEFAULT_SITE_NAME = gettext_lazy("Tic-tac-toe")
MAX_NAME_LENGTH = 30
# With room for a number that tells two equal names apart.
MAX_ALIAS_LENGTH = MAX_NAME_LENGTH + 10

# Persian, the Indic scripts and emoji need the joiners; flags need the tag characters.
NEEDED_FORMATTING = frozenset("\u200c\u200d" + "".join(map(chr, range(0xE0020, 0xE0080))))
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def clean_name(typed: str) -> str:
    """Drop stray spaces and control, direction and invisible characters. The result may be empty."""
    kept = "".join(filter(_belongs_in_a_name, typed))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    is_visible = any(unicodedata.category(character)[0] not in "MZ" for character in set(name) - NEEDED_FORMATTING)
    return name if is_visible else ""


def fold(username: str) -> str:
    """Return the form in which usernames are compared. SQLite's own LOWER knows only ASCII."""
    return unicodedata.normalize("NFKC", username).casefold()


def sharing_a_name(names: Mapping[int, str]) -> set[int]:
    """Given names by their players' ids, return the ids of those whose name is also another's."""
    uses = Counter(map(fold, names.values()))
    return {player_id for player_id, name in names.items() if uses[fold(name)] > 1}


def told_apart(name: str, taken: Collection[str], longest: int) -> str:
    """Return a name, with a number if it is among `taken`, which are folded. It is cut short to make room for that."""
    unique = name
    number = 1
    while fold(unique) in taken:
        number += 1
        suffix = f" ({number})"
        unique = name[: longest - len(suffix)] + suffix
    return unique


def validate_username(username: str) -> None:
    """Apply Django's own rule, but allow the vowel signs and joiners that Hindi, Thai and Persian need."""
    if not all(unicodedata.category(each)[0] in "LMN" or each in "@.+-_\u200c\u200d" for each in username):
        raise ValidationError(gettext("A username can have letters, digits and @ . + - _ but no spaces."), "invalid")


def _belongs_in_a_name(character: str) -> bool:
    if character in "\t\r\n" or character in NEEDED_FORMATTING:
        return True
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") and character not in BLANK_LETTERS


def validate_one_alphabet(name: str) -> None:
    """Refuse a member's name that mixes alphabets whose letters cannot be told apart."""
    for word in name.split():
        if len({unicodedata.name(each, "").partition(" ")[0] for each in word} & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
            raise ValidationError(gettext("This mixes Latin, Cyrillic or Greek letters, which look alike. Use one."))
