"""Mail is sent from a thread of its own, so that no page waits for it, or shows by waiting that an account exists."""

import queue
import threading
from functools import cache

from django.core.mail import EmailMessage
from django.utils import timezone

from games import database
from games.faults import log_failure, log_fault
from games.models import SiteProfile

MOST_WAITING = 100


def send_later(message: EmailMessage) -> None:
    """Queue a message, in memory: a reset link is better not stored. After a restart its reader asks again."""
    try:
        _outbox().put_nowait(message)
    except queue.Full:
        log_fault("Mail was dropped, because too much of it is waiting to be sent.")


@cache
def _outbox() -> queue.Queue[EmailMessage]:
    outbox: queue.Queue[EmailMessage] = queue.Queue(MOST_WAITING)
    threading.Thread(target=_send_for_ever, args=[outbox], name="mail", daemon=True).start()
    return outbox


def _send_for_ever(outbox: queue.Queue[EmailMessage]) -> None:
    database.answer_seconds.set(database.ANSWER_SECONDS)
    while True:
        outcome = {"mail_error": _try_sending(outbox.get()), "mail_tried_at": timezone.now()}
        try:
            SiteProfile.objects.update_or_create(pk=1, defaults=outcome)
        except Exception as error:
            log_failure("Noting how mail went", error)
        finally:
            database.release_connection()
            outbox.task_done()


def _try_sending(message: EmailMessage) -> str:
    """Return what went wrong, if anything."""
    try:
        message.send()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        for address in message.recipients():
            cause = cause.replace(address, "***")
        log_fault(f"Mail could not be sent. Check EMAIL_URL. {cause}", kind="mail")
        return cause
    return ""
