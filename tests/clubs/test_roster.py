"""A list gives the same names, however it was pasted."""

import pytest

from games.clubs.models import Club
from games.clubs.roster import Joining, read_roster
from tests.clubs.pages import confirmed
from tests.web.pages import words

NAMES = ["Ada Lovelace", "Ana María de la Cruz", "Jörg Müller", "Sam O'Neil"]
PARTS = [("Ada", "Lovelace"), ("Ana María", "de la Cruz"), ("Jörg", "Müller"), ("Sam", "O'Neil")]


def rows(pattern, heading=""):
    return heading + "".join(
        pattern.format(n=n, given=given, family=family) for n, (given, family) in enumerate(PARTS, 1)
    )


@pytest.mark.parametrize(
    "pasted",
    [
        rows("{given} {family}\n"),
        rows("  {given}\xa0 {family}\u200b \r\n\r\n", "\ufeff"),
        rows("{n}. {given} {family}\n", "Class 7B\n"),
        rows("{n}) {given} {family}\r", "Pupils:\r"),
        rows("• {given} {family}\n"),
        rows("{family}, {given}\n"),
        rows("{n}. {family}, {given}\n", "Surname, First name\n"),
        rows("{family}, {given}\n", "Name\n"),
        rows("{given} {family}, 7B\n"),
        rows("{n}\t{given} {family}\t7B\tp{n}@school.test\n\t\t\t\n"),
        rows("S100{n}\t{family}, {given}\tF\t2014-0{n}-01\n"),
        rows("{given}\t{family}\tRed\n"),
        rows("{n}\t{family}\t{given}\t7B\n", "Spring term\t\t\t\n\nNo.\tLast name\tFirst name\tClass\n")
        + "Total\t4\n",
        rows("{family};{given};7B\n", "Name;Vorname;Klasse\n"),
        rows('"{family}, {given}",Red,"a note\nof two lines"\n', "Student Name,House,Notes\n"),
        rows("{given},{family},p{n}@school.test\n", "First Name,Last Name,Email address\n"),
        rows("{given} {family}, ").rstrip(", "),
        "Ada Lovelace\nde la Cruz, Ana María\nJörg Müller\t\nO'Neil, Sam",
    ],
)
def test_a_list_as_people_paste_it(pasted):
    assert read_roster(pasted).names == NAMES


@pytest.mark.parametrize("names", [["Pupil 1", "Pupil 2", "Pupil 10"], ["王芳", "李伟"], ["Jo"], ["عمر", "=SUM(A1)"]])
def test_a_plain_list_is_left_as_it_is(names):
    assert read_roster("\n".join(names)).names == names


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ada\nChristian\nDev", ["Ada", "Christian", "Dev"]),
        ("Lovelace, Ada\nBale, Christian", ["Ada Lovelace", "Christian Bale"]),
        ("Ada\tStudent\nBen\tTeacher", ["Ada", "Ben"]),
        ("Name\tRole\nAda\tMember\nBen\tAdmin", ["Ada", "Ben"]),
        ("No.\tStudent\tHouse\n1\tAda\tRed\n2\tBen\tBlue", ["Ada", "Ben"]),
        ("Nguyen, An\nNguyen, Binh\nTran, Chi\nTran, Dung", ["An Nguyen", "Binh Nguyen", "Chi Tran", "Dung Tran"]),
        ("Smith, Ada\nSmith, Ben", ["Ada Smith", "Ben Smith"]),
        ("Red\tAda Smith\nRed\tBen Okoro", ["Ada Smith", "Ben Okoro"]),
        (
            "Smith, Emma\nJones, Emma\nSmith, Jack\nBrown, Jack",
            ["Emma Smith", "Emma Jones", "Jack Smith", "Jack Brown"],
        ),
        ("Wang\tFang\nLi\tNa\nWang\tLei\nLi\tJing", ["Wang Fang", "Li Na", "Wang Lei", "Li Jing"]),
        ("Emma, B\nEmma, T", ["Emma B", "Emma T"]),
        ("Ada\tabsent\nBen\nCleo\tnut allergy", ["Ada", "Ben", "Cleo"]),
        ("1 Lovelace, Ada 7B F 12/03/2014\n2 Okoro, Ben 7B M 01/02/2014", ["Ada Lovelace", "Ben Okoro"]),
        ("Name of Student\tFather's Name\nAsha\tRavi\nMina\tDev", ["Asha", "Mina"]),
        ("Legal Surname\tLegal Forename\nOkoro\tBen", ["Ben Okoro"]),
        ("Mrs Smith's class\n7B Maths\nTeacher: Mr Jones\nBoys\nBen\nDev\n2 pupils", ["Ben", "Dev"]),
        ("Ada L <a@x.test>; Ben O <b@x.test>; Cleo D <c@x.test>", ["Ada L", "Ben O", "Cleo D"]),
        ('Ada\n"Ben\nCleo', ["Ada", "Ben", "Cleo"]),
    ],
)
def test_names_that_look_like_something_else(pasted, names):
    assert read_roster(pasted).names == names


def test_two_columns_without_a_heading_can_be_swapped():
    assert (
        read_roster(rows("{family}\t{given}\n", "Smith\tJo\nLee\tKim\n"), joining=Joining.SWAPPED).names[2:] == NAMES
    )


def test_a_second_part_that_is_no_name_can_be_left_out():
    pasted = "Ada Lovelace, Finance\nBen Okoro, Sales"
    assert read_roster(pasted, joining=Joining.FIRST_ONLY).names == ["Ada Lovelace", "Ben Okoro"]


def test_words_in_other_columns_are_shown_as_left_out():
    assert read_roster("1\tAda L\t3\tCleo D\n2\tBen O\t4\tDev R").skipped == ["Cleo D", "Dev R"]


def test_equal_names_are_told_apart_and_those_in_the_club_are_not_added_again():
    reading = read_roster("Name\nSam\nAda\nsam\n42", known=["ADA"])
    assert reading[:4] == (["Sam", "sam (2)"], ["sam"], ["Ada"], ["Name", "42"])


@pytest.mark.django_db
def test_nothing_is_saved_until_it_has_been_shown(host):
    form = {"name": "7B", "members": "Name\nLee, Sam\nSam Lee"}
    page = host.post("/clubs/new/", form)
    assert "take one out: Sam Lee Sam LeeSam Lee (2)" in words(page.text)
    edited = host.post("/clubs/new/", form | {"members": "Sam Lee\nSam Li", "shown": page.context["form"].stamp})
    assert (edited.status_code, Club.objects.count()) == (200, 0)
    assert confirmed(host, "/clubs/new/", **form).url == Club.objects.get().get_absolute_url()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("members", "message"),
    [
        ("\n".join(f"Pupil {number}" for number in range(257)), "That would make 257 names"),
        ("Ada\nWolfeschlegelsteinhausenbergerdorff", "Shorten these: Wolfeschlegelsteinhausenbergerdorff"),
        ("Name\tClass\tEmail", "No names were found"),
    ],
    ids=["many", "long", "none"],
)
def test_a_list_that_cannot_be_saved_says_why_and_stays_in_the_form(host, members, message):
    page = host.post("/clubs/new/", {"name": "7B", "members": members}).text
    assert message in page
    assert members in page


def test_pasting_the_whole_list_again_adds_only_the_newcomers(club):
    confirmed(club.host, f"{club.path}host/add/", members="Ada\nBen\nEve")
    assert sorted(map(str, club.row.members.all())) == ["Ada", "Ben", "Cleo", "Dev", "Eve"]
