import logging
import re
from http import HTTPStatus

# Whoever knows one of these paths can take a seat, sign up or reset a password.
SECRET_PATH = re.compile(r"(/(?:m|t|seat|place|accounts/signup|accounts/reset/[^/\s]+)/)[^/\s]+")
URL_PASSWORD = re.compile(r"(://[^/\s:@]*:)\S+@")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class RedactingFormatter(logging.Formatter):
    """Keeps secrets out of the log, and indents continued lines so that none can pass for a record."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = SECRET_PATH.sub(r"\1***", super().format(record))
        line = URL_PASSWORD.sub(r"\1***@", line)
        return CONTROL_CHARACTER.sub("?", line).replace("\n", "\n    ")


def is_not_a_503(record: logging.LogRecord) -> bool:
    """Keep a 503 out of the log. An outage is logged once, with its cause, and not for every request."""
    return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
