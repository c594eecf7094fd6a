"""From a name that was typed to the person who is meant: one whom the browser knows, a correction, or someone new."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from django.http import HttpRequest

from games.identity import browser, changes
from games.models import Kind, Player
from games.models.names import fold
from games.queries.people import screen_partners
from games.services import ownership, players

# A form answers a doubt in the field "<name's field>-is", with the person's id or with this.
SOMEONE_NEW = "new"


class Doubt(Exception):
    """A name could be a correction of this person's, or someone else's. The form must be sent again with an answer."""

    def __init__(self, field: str, name: str, person: Player) -> None:
        super().__init__(field)
        self.answer_field = f"{field}-is"
        self.name = name
        self.person = person


class Meaning(NamedTuple):
    """Whom a typed name stands for."""

    person: Player | None
    """None for someone new."""
    name: str = ""
    """What they are to be called, if that changes."""


def introduce(request: HttpRequest, name: str) -> Player:
    """Return whoever has typed this as their name, and make them the one playing now. It may raise a Doubt."""
    current = changes.own_player(request, name)
    if current.kind == Kind.MEMBER:
        return current
    meaning = _meaning_of(request, "name", name, browser.guests(request), usual=current)
    return changes.choose(request, _person_for(request, meaning))


def introduce_pair(request: HttpRequest, name: str, partners_name: str) -> tuple[Player, Player]:
    """Return the two people at one screen, and make the first the one playing now. It may raise a Doubt."""
    current = changes.own_player(request, name)
    if current.kind == Kind.MEMBER:
        second = _meaning_of(request, "partner", partners_name, _possible_partners(request, current, partners_name))
        return current, _person_for(request, second)
    held = browser.guests(request)
    partner = namesake_among(held, partners_name) if fold(partners_name) != fold(name) else None
    others = [guest for guest in held if guest != partner]
    first = _meaning_of(request, "name", name, others, usual=current if current != partner else None)
    second = _meaning_of(request, "partner", partners_name, [guest for guest in held if guest != first.person])
    return changes.choose(request, _person_for(request, first)), _person_for(request, second)


def namesake_among(people: Sequence[Player], name: str) -> Player | None:
    """Return the first who goes by a name, in any letter case."""
    return next((person for person in people if fold(person.name) == fold(name)), None)


def _most_alike(people: Sequence[Player], name: str) -> Player | None:
    """Return whoever's name this could be a slip for, if anyone's."""
    by_name = {fold(person.name): person for person in people if not players.is_made_up(person.name)}
    return next((by_name[each] for each in get_close_matches(fold(name), by_name, n=1)), None)


def _meaning_of(
    request: HttpRequest, field: str, name: str, people: Sequence[Player], usual: Player | None = None
) -> Meaning:
    """Work out which of these people a name stands for. `usual` is the one whom its field was filled in for."""
    if namesake := namesake_among(people, name):
        return Meaning(namesake, name if namesake == usual else "")
    if usual and (not name or players.is_made_up(usual.name)):
        return Meaning(usual, name)
    possible = _most_alike(people, name) or usual
    if possible is None:
        return Meaning(next((person for person in people if players.is_made_up(person.name)), None), name)
    doubt = Doubt(field, name, possible)
    answer = request.POST.get(doubt.answer_field)
    if answer == SOMEONE_NEW:
        return Meaning(None, name)
    if answer == str(possible.pk) or not ownership.owns_anything(possible):
        return Meaning(possible, name)
    raise doubt


def _person_for(request: HttpRequest, meaning: Meaning) -> Player:
    if meaning.person is None:
        return changes.add_guest(request, meaning.name)
    if meaning.name:
        players.rename(player=meaning.person, name=meaning.name)
    return meaning.person


def _possible_partners(request: HttpRequest, member: Player, partners_name: str) -> list[Player]:
    """Return whom a member's second player may be."""
    # An upgrade leaves a member's second players under this name when it cannot tell which browser is theirs.
    without_a_browser = Player.objects.filter(browser=f"of player {member.pk}", kind=Kind.GUEST)
    if returning := namesake_among(list(without_a_browser), partners_name):
        without_a_browser.filter(pk=returning.pk).update(browser=member.browser)
    partners = screen_partners(member)
    # A made-up name that was never the member's partner is whoever played here before they signed in.
    return [guest for guest in browser.guests(request) if guest in partners or not players.is_made_up(guest.name)]
