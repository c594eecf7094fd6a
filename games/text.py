"""Making what someone else wrote fit for where it goes."""

import unicodedata


def printable(text: str) -> str:
    """Return it as one line without escape sequences, for a terminal."""
    return " ".join("".join(each for each in text if each.isprintable() or each.isspace()).split())


def never_a_formula(value: object) -> object:
    """Return it so that a spreadsheet will not run it."""
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(tuple("=+-@")):
        return f"'{value}"
    return value


def plain_digits(text: str) -> str:
    """Return it with 0 to 9 in place of any other script's digits, for comparing."""
    return "".join(str(unicodedata.decimal(each, each)) for each in text)
