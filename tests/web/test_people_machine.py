"""Random things that people do at two browsers. After each, what a person owns is theirs and nobody else's.

The machine keeps its own account of who owns what, and checks the site against it through pages alone.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

from django.utils import timezone

from games.tournaments import running
from games.tournaments.models import Tournament
from tests.cast import PASSWORD
from tests.tournaments.pages import link_in, manage
from tests.web.pages import answer, join, marks_in, own_id, people_on, seat_link, sign_in, start

SEEDS = (5, 12, 13)  # Between them, they take every kind of step.
STEPS = 50
MOST_TRIES = 2000  # Once everyone is gone, no step may be possible.
MOST_MATCHES = 6
MOST_EVENTS = 2
LEAGUE = {"format": "round-robin", "pace": "league"}
# No two are alike enough for one to be taken for a slip of the other.
NAMES = ["Ada", "Ben", "Cy", "Flo", "Gus", "Kit"]


@dataclass(eq=False)
class Person:
    id: int
    name: str
    password: str = ""
    """Only a member has one."""
    is_deleted: bool = False


@dataclass(eq=False)
class Browser:
    client: object
    guests: list = field(default_factory=list)
    chosen: Person | None = None
    member: Person | None = None

    @property
    def people(self):
        """Those whom it acts for, first whoever is playing now."""
        if self.member:
            return [self.member]
        return sorted(self.guests, key=lambda guest: (guest is not self.chosen, guest.id))

    def guest_named(self, name):
        return next((guest for guest in self.guests if guest.name == name), None)


@dataclass
class Match:
    path: str
    seats: dict
    """By mark. An outsider's is left out."""
    is_one_screen: bool = False
    is_over: bool = False
    loans: dict = field(default_factory=dict)
    """By browser: the mark, and whether someone was signed in as it was taken."""


@dataclass
class Event:
    path: str
    host: Person | None
    places: list = field(default_factory=list)
    matches: list = field(default_factory=list)
    has_started: bool = False
    is_tangled: bool = False
    """Whether a place has given way or has another name than its player, after which the machine moves no more."""


class Skip(Exception):
    """This step is not possible just now."""


class Machine:
    def __init__(self, seed, new_browser):
        self.seed = seed
        self.random = Random(seed)
        self.browsers = [Browser(new_browser()), Browser(new_browser())]
        self.outsider = new_browser()
        self.members = []
        self.matches = []
        self.events = []
        self.former_events = []
        self.serial = count(1)
        self.seats_merged = 0

    def pick(self, choices):
        if not choices:
            raise Skip
        return self.random.choice(list(choices))

    def need(self, condition):
        if not condition:
            raise Skip

    def other_than(self, browser):
        return next(each for each in self.browsers if each is not browser)

    def new_guest(self, browser, name, player_id):
        browser.guests.append(Person(player_id, name))
        return browser.guests[-1]

    def give_a_name(self, browser, path, fields):
        """Send a form with some name in it, answer any question, and return who that was and where it led."""
        name = self.pick(NAMES)
        response = browser.client.post(path, {"name": name, **fields})
        if browser.member:
            return browser.member, response.url
        if response.status_code == 200:
            assert browser.guest_named(name) is None
            is_same = self.random.random() < 0.3
            response = answer(browser.client, response, "Yes, rename" if is_same else "No, someone else")
            person = browser.people[0] if is_same else None
        else:
            person = browser.guest_named(name) or next(iter(browser.people), None)
            assert person is None or person.name == name or not self.owns_anything(person)
        browser.chosen = person or self.new_guest(browser, name, own_id(browser.client))
        browser.chosen.name = name
        return browser.chosen, response.url

    def owns_anything(self, person):
        seated = [each for match in self.matches for each in match.seats.values()]
        return person in seated or any(
            person in (event.host, *event.places) for event in self.events + self.former_events
        )

    def have_met(self, one, other):
        return any({one, other} == set(match.seats.values()) for match in self.matches)

    def merge(self, browser, guest, into):
        browser.guests.remove(guest)
        for event in self.events + self.former_events:
            event.host = into if event.host is guest else event.host
            if guest in event.places and into in event.places:
                event.is_tangled = True
                self.note_which_are_over(event)
            event.places = list(dict.fromkeys(into if person is guest else person for person in event.places))
        for match in self.matches:
            for mark in [mark for mark, person in match.seats.items() if person is guest]:
                if into not in match.seats.values():
                    match.seats[mark] = into
                    self.seats_merged += 1
                    continue
                del match.seats[mark]  # Nobody plays themselves.
                if not (match.is_one_screen or match.is_over):
                    match.loans[browser] = (mark, bool(browser.member))

    def note_which_are_over(self, event):
        for match in event.matches:
            match.is_over = self.outsider.get(f"{match.path}updates/").json()["state"]["status"] == "finished"

    def signed_out(self, browser):
        browser.member = None
        for match in self.matches:
            if browser in match.loans and match.loans[browser][1]:
                del match.loans[browser]

    # The steps.

    def do_invite(self, browser):
        self.need(len(self.matches) < MOST_MATCHES)
        person, path = self.give_a_name(browser, "/", {})
        join(self.outsider, path, "Outsider")
        self.matches.append(Match(path, {"X": person}))

    def do_join(self, browser):
        self.need(len(self.matches) < MOST_MATCHES)
        path = start(self.outsider, "Outsider")
        self.matches.append(Match(path, {"O": self.give_a_name(browser, f"{path}join/", {})[0]}))

    def do_share_the_screen(self, browser):
        self.need(len(self.matches) < MOST_MATCHES)
        first = self.pick(browser.people)
        name = self.pick([name for name in NAMES if name != first.name])
        path = start(browser.client, first.name, mode="screen", partner=name)
        if not browser.member:
            browser.chosen = first
        listed = re.findall(rf'id="opponent-(\d+)">{name}<', browser.client.get("/me/", follow=True).text)
        second = browser.guest_named(name) or self.new_guest(browser, name, int(listed[0]))
        self.matches.append(Match(path, {"X": first, "O": second}, is_one_screen=True))

    def do_host(self, browser):
        self.need(browser.people and len(self.events) < MOST_EVENTS)
        self.events.append(Event(browser.client.post("/tournaments/new/", LEAGUE).url, browser.people[0]))

    def do_enter(self, browser):
        event = self.pick([event for event in self.events if not event.has_started])
        person, _ = self.give_a_name(browser, event.path, {})
        if person not in event.places:
            event.places.append(person)

    def do_start_an_event(self, browser):
        event = self.pick([event for event in self.events if event.host in browser.people and not event.has_started])
        living = {person.id: person for person in event.places if not person.is_deleted}
        self.need(len(living) > 1)
        manage(browser.client, event.path, "start")
        tournament = Tournament.objects.filter(code=event.path.split("/")[2])
        tournament.update(next_round_at=timezone.now())
        running.advance(tournament.get().pk)
        for pairing in tournament.get().pairings.exclude(match=None):
            seats = {"X": living[pairing.x.player_id], "O": living[pairing.o.player_id]}
            event.matches.append(Match(pairing.match.get_absolute_url(), seats))
        self.matches += event.matches
        event.has_started = True

    def do_choose(self, browser):
        self.need(not browser.member)
        browser.chosen = self.pick(browser.guests)
        browser.client.post(f"/people/{browser.chosen.id}/choose/")

    def do_rename(self, browser):
        guest = self.pick(browser.guests)
        name = self.pick([name for name in NAMES if name != guest.name])
        namesake = browser.guest_named(name)
        self.need(not (namesake and self.have_met(guest, namesake)))
        was_playing = browser.people[0] is guest
        response = browser.client.post(f"/people/{guest.id}/rename/", {"name": name})
        if namesake:
            answer(browser.client, response, "Yes, put their games together")
            self.merge(browser, guest, namesake)
            browser.chosen = namesake if was_playing else browser.chosen
        guest.name = name

    def do_forget(self, browser):
        guest = self.pick(browser.guests)
        browser.client.post(f"/people/{guest.id}/forget/")
        browser.guests.remove(guest)

    def do_start_afresh(self, browser):
        self.need(browser.guests and not browser.member and self.random.random() < 0.4)
        browser.client.post("/accounts/afresh/")
        browser.guests = []
        for match in self.matches:
            match.loans.pop(browser, None)

    def do_sign_up(self, browser):
        self.need(not browser.member)
        person = self.pick(browser.guests)
        person.name = f"member{self.seed}x{next(self.serial)}"
        person.password = PASSWORD
        fields = {"username": person.name, "password1": PASSWORD, "password2": PASSWORD}
        assert browser.client.post(f"/accounts/signup/?person={person.id}", fields).status_code == 302
        browser.guests.remove(person)
        browser.member = person
        self.members.append(person)

    def do_sign_in(self, browser):
        self.need(not browser.member)
        member = self.pick(self.members)
        assert sign_in(browser.client, member.name, member.password).status_code == 302
        browser.member = member

    def do_add_to_account(self, browser):
        self.need(browser.member)
        guest = self.pick(browser.guests)
        browser.client.post(f"/accounts/claim/?person={guest.id}", {"claim": guest.id})
        self.merge(browser, guest, browser.member)

    def do_sign_out(self, browser):
        self.need(browser.member)
        browser.client.post("/accounts/logout/")
        self.signed_out(browser)

    def do_change_password(self, browser):
        member = browser.member
        self.need(member)
        new = f"{PASSWORD} {next(self.serial)}"
        fields = {"old_password": member.password, "new_password1": new, "new_password2": new}
        assert browser.client.post("/accounts/password/", fields).status_code == 302
        member.password = new
        if (other := self.other_than(browser)).member is member:
            self.signed_out(other)
        for match in self.matches:
            match.loans = {to: loan for to, loan in match.loans.items() if match.seats.get(loan[0]) is not member}

    def do_delete_account(self, browser):
        member = browser.member
        self.need(member and self.random.random() < 0.5)
        assert browser.client.post("/accounts/delete/", {"password": member.password}).status_code == 302
        self.members.remove(member)
        member.password = ""
        member.is_deleted = True
        for each in self.browsers:
            if each.member is member:
                self.signed_out(each)
        for match in self.matches:
            match.is_over |= member in match.seats.values()
        for event in [event for event in self.events if event.host is member]:
            assert all(each.client.get(f"{event.path}host/").status_code == 403 for each in self.browsers)
            self.events.remove(event)
            self.former_events.append(event)

    def do_lend(self, browser):
        other = self.other_than(browser)
        theirs = [match for match in self.matches if set(match.seats.values()) & set(browser.people)]
        match = self.pick([match for match in theirs if not (match.is_over or match.loans)])
        self.need(not set(match.seats.values()) & set(other.people))
        assert other.client.post(seat_link(browser.client, match.path)).url == match.path
        mark = min((mark for mark, person in match.seats.items() if person in browser.people), key="XO".index)
        match.loans[other] = (mark, bool(other.member))

    def do_move_hosts_role(self, browser):
        other = self.other_than(browser)
        event = self.pick([event for event in self.events if event.host in browser.people])
        self.need(other.people)
        other.client.post(link_in(manage(browser.client, event.path, "move-host")))
        event.host = other.people[0]

    def do_move_a_place(self, browser):
        event = self.pick([event for event in self.events if event.host in browser.people])
        to = self.pick(self.browsers)
        person = self.pick([person for person in event.places if person.name in NAMES and person not in to.guests])
        self.need(not (event.is_tangled or to.guest_named(person.name)))
        self.need([each.name for each in event.places].count(person.name) == 1)
        page = browser.client.get(f"{event.path}host/").text
        entry = self.pick(re.findall(rf'id="name-(\d+)" name="name" value="{person.name}"', page))
        asked_about = [to.member] if to.member else [guest for guest in to.guests if guest in event.places]
        is_the_owner = len(asked_about) == 1 and self.random.random() < 0.5
        link = link_in(manage(browser.client, event.path, "move", id=entry))
        to.client.post(link, {"owner": "yes" if is_the_owner else "no"})
        if not is_the_owner:
            self.signed_out(to)
        owner = asked_about[0] if is_the_owner else self.new_guest(to, person.name, own_id(to.client))
        to.chosen = to.chosen if to.member else owner
        if owner in event.places:
            event.places.remove(owner)
            self.note_which_are_over(event)
        event.places[event.places.index(person)] = owner
        event.is_tangled |= is_the_owner
        for match in event.matches:
            for mark in [mark for mark, seated in match.seats.items() if seated is person]:
                if owner not in match.seats.values():
                    match.seats[mark] = owner
                    match.loans = {each: loan for each, loan in match.loans.items() if loan[0] != mark}

    # What must hold after each.

    def check(self, browser):
        client = browser.client
        listed = [person.name for person in dict.fromkeys([*browser.people, *browser.guests])]
        names = people_on(client)
        assert (names[:1], sorted(names)) == (listed[:1], sorted(listed))
        all_games = client.get("/games/").text
        for match in self.matches:
            self.check_match(browser, match, all_games)
        for event in self.events:
            assert (client.get(f"{event.path}host/").status_code == 200) == (event.host in browser.people)
            page = client.get(event.path).text
            has_a_place = any(person in event.places for person in browser.people[:1])
            assert ('id="own-place"' in page) == has_a_place
            if not has_a_place:
                offered = page.count("on this device, has a place") + page.count("has a part in this")
                assert offered == len(set(browser.guests) & set(event.places))

    def check_match(self, browser, match, all_games):
        own = [mark for mark, person in match.seats.items() if person in browser.people]
        is_lent = browser in match.loans
        lent = [match.loans[browser][0]] if is_lent else []
        marks = lent or own
        if match.is_one_screen and marks:
            members = [mark for mark, person in match.seats.items() if person.password]
            marks = [mark for mark in "XO" if mark in own + lent or mark not in members]
        assert marks_in(browser.client, match.path) == "".join(marks)
        assert (match.path in all_games) == bool(own or (is_lent and not match.is_over))


STEP_NAMES = [name for name in vars(Machine) if name.startswith("do_")]
RARELY_POSSIBLE = ["do_enter", "do_move_a_place", "do_add_to_account", "do_start_an_event"]


def run(seed, new_browser, on_commit):
    """Return how often each step was taken, and how many seats were merged."""
    machine = Machine(seed, new_browser)
    taken = []
    for _ in range(MOST_TRIES):
        if len(taken) == STEPS:
            break
        step = machine.random.choice(STEP_NAMES + RARELY_POSSIBLE * 2)
        browser = machine.random.choice(machine.browsers)
        try:
            with on_commit(execute=True):
                getattr(machine, step)(browser)
        except Skip:
            continue
        taken.append(step)
        print(seed, len(taken), step, machine.browsers.index(browser))  # Shown on a failure.
        for each in machine.browsers:
            machine.check(each)
    return Counter(taken) + Counter(seats_merged=machine.seats_merged)


def test_what_a_person_owns_is_theirs_and_nobody_elses(browser, settings, django_capture_on_commit_callbacks):
    settings.MATCHES_PER_MINUTE = settings.SIGNUPS_PER_HOUR = settings.TOURNAMENTS_PER_HOUR = 10_000
    taken = sum((run(seed, browser, django_capture_on_commit_callbacks) for seed in SEEDS), Counter())
    assert sorted(taken) == sorted([*STEP_NAMES, "seats_merged"])
