"""Keeping what someone else wrote from being taken for a command."""

import unicodedata


def printable(text: str) -> str:
    """For a terminal: one line, without escape sequences."""
    return " ".join("".join(each for each in text if each.isprintable() or each.isspace()).split())


def never_a_formula(value: object) -> object:
    """For a spreadsheet."""
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(tuple("=+-@")):
        return f"'{value}"
    return value
