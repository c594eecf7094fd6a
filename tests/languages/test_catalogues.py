"""Each language's file, against the code."""

import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import takewhile

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from harness.site import ROOT
from tests.cast import missing

FOLDER = ROOT / "tictactoe_site" / "locale"
LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.|</?\w+>|NAME|REACTION")


def catalogue(locale, folder=FOLDER):
    return polib.pofile(folder / locale / "LC_MESSAGES" / "django.po")


def count_in(entry):
    """The last named placeholder before the singular and the plural differ, in a list."""
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(entry.msgid, entry.msgid_plural, strict=False))
    return re.findall(r"%\(\w+\).", "".join(letter for letter, _ in alike))[-1:]


def faults_in(entry, plural_forms):
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy or not all(forms) or len(forms) != (plural_forms if entry.msgid_plural else 1):
        yield "missing or fuzzy"
    wanted = Counter(PLACEHOLDER.findall(entry.msgid))
    for index, form in enumerate(forms):
        used = Counter(PLACEHOLDER.findall(form))
        # A form for a single number, such as Arabic's dual, may say it in words.
        optional = Counter(count_in(entry) if plural_forms > 2 and index < 3 else [])
        if used - wanted or wanted - used - optional:
            yield "other placeholders"
        if '"' in form or re.search("[<>]", PLACEHOLDER.sub("", form)):
            yield "would break the HTML around it"


@pytest.fixture(scope="module")
def messages_in_the_code(tmp_path_factory):
    if not shutil.which("xgettext"):
        missing("gettext", "on Debian, `apt-get install gettext`")
    copy = tmp_path_factory.mktemp("code")
    for name in ("games", "templates", "tictactoe_site"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "LC_MESSAGES"))
    shutil.copy(ROOT / "manage.py", copy)
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tictactoe_site.settings", "TICTACTOE_DATA_DIR": str(copy)}
    subprocess.run([sys.executable, "manage.py", "makemessages", "-l", "de"], cwd=copy, env=environment, check=True)
    return {entry.msgid for entry in catalogue("de", copy / "tictactoe_site" / "locale")}


@pytest.mark.parametrize("locale", LOCALES)
def test_it_has_every_message_of_the_code_and_no_other(locale, messages_in_the_code):
    assert {entry.msgid for entry in catalogue(locale)} == messages_in_the_code, "Run `make messages`."


@pytest.mark.parametrize("locale", LOCALES)
def test_every_message_is_translated_with_the_same_placeholders(locale):
    messages = catalogue(locale)
    plural_forms = int(re.search(r"nplurals=(\d)", messages.metadata["Plural-Forms"])[1])
    assert [(entry.msgid, fault) for entry in messages for fault in faults_in(entry, plural_forms)] == []


@pytest.mark.parametrize(
    "wrong", [{"msgstr": ""}, {"msgstr": "%(nom)s gagne"}, {"msgstr": "%(name)s", "flags": ["fuzzy"]}]
)
def test_that_check_can_fail(wrong):
    assert list(faults_in(polib.POEntry(msgid="%(name)s wins", **wrong), 2))


@pytest.mark.parametrize(("dual", "is_wrong"), [("%(name)s: both", False), ("%(count)d ties", True)])
def test_a_dual_may_leave_out_its_count_and_nothing_else(dual, is_wrong):
    forms = dict.fromkeys(range(6), plural := "%(name)s: %(count)d ties") | {2: dual}
    entry = polib.POEntry(msgid="%(name)s: %(count)d tie", msgid_plural=plural, msgstr_plural=forms)
    assert any(faults_in(entry, 6)) is is_wrong


@pytest.mark.parametrize("locale", LOCALES)
def test_what_is_shipped_was_compiled_from_it(locale):
    written, compiled = (
        {entry.msgid: entry.msgstr_plural or entry.msgstr for entry in entries}
        for entries in (catalogue(locale), polib.mofile(FOLDER / locale / "LC_MESSAGES" / "django.mo"))
    )
    assert compiled == written, "Run `make messages`."


def test_no_message_is_inside_an_f_string_where_xgettext_would_miss_it():
    hidden = [
        f"{path}:{node.lineno}"
        for path in (ROOT / "games").rglob("*.py")
        for string in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(string, ast.JoinedStr) and "admin" not in path.parts
        for node in ast.walk(string)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "gettext", "ngettext")
    ]
    assert hidden == []
