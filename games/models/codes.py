"""Match codes: too many to guess, and easy to read out."""

import re
import secrets
import unicodedata

from games.text import plain_digits

# No vowels, so no words; no 0, 1 or L, which look like other characters. 27¹⁰ codes are 47 bits.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """Return the code in what someone typed or pasted: any case or digits, with spaces or dashes, or a whole link."""
    typed = plain_digits(unicodedata.normalize("NFKC", typed)).upper()
    if link := re.search(r"/[CMT]/([\w-]+)", typed):
        typed = link[1]
    code = "".join(filter(str.isalnum, typed))
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def spell_code(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
