"""Sends the pushes that are due. The database is the queue, so a restart forgets none."""

import asyncio
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from threading import Thread

from django.conf import settings
from django.utils import timezone

from games.alerts import subscriptions
from games.alerts.delivery import ANSWER_SECONDS, Answer, deliver
from games.alerts.models import Push, SigningKeys, Subscription
from games.database.threads import for_chores
from games.faults import log_failure, log_fault

POLL_SECONDS = 1
MOST_AT_ONCE = 16
# So that a service which hangs holds up no other.
MOST_TO_ONE_HOST = 4
# If its worker dies, a push that was taken up waits this long for another.
LEASE = timedelta(seconds=3 * ANSWER_SECONDS)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(hours=1)
LONGEST_REST = timedelta(days=1)


def claim(under_way: Counter[str]) -> list[Push]:
    """Take up as many as may start, given how many are under way to each host."""
    now, claimed = timezone.now(), []
    full = [host for host, count in under_way.items() if count >= MOST_TO_ONE_HOST]
    due = Push.objects.filter(due__lte=now).exclude(subscription__host__in=full)
    due = due.exclude(subscription__resting_until__gt=now)
    for push in due.select_related("subscription__player__user").order_by("due")[: MOST_AT_ONCE - under_way.total()]:
        host = push.subscription.host
        if not _still_holds(push):
            push.subscription.delete()
        elif push.expires_at <= now or not (settings.PUSH_ENABLED and subscriptions.is_push_service(host)):
            push.delete()
        elif under_way[host] < MOST_TO_ONE_HOST and Push.objects.filter(pk=push.pk, due=push.due).update(
            due=now + LEASE
        ):
            under_way[host] += 1
            claimed.append(push)
    return claimed


def _still_holds(push: Push) -> bool:
    """A new password signs every other browser out, without a request from any of them."""
    player = push.subscription.player
    return push.subscription.account == subscriptions.account_of(player) and (not player.user or player.user.is_active)


def settle(push: Push, answer: Answer) -> None:
    """As RFC 8030 has it."""
    status, row = answer.status, Push.objects.filter(pk=push.pk)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        push.subscription.delete()
        return
    if status // 100 != 2:
        log_fault(f"The push service {push.subscription.host} answered {status or 'nothing'}.", kind="push")
    if status in (0, HTTPStatus.TOO_MANY_REQUESTS) or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        pause = max(answer.retry_after or timedelta(), min(FIRST_RETRY * 2 ** min(push.attempts, 10), LONGEST_RETRY))
        now = timezone.now()
        row.update(due=now + min(pause, push.expires_at - now), attempts=push.attempts + 1)
        if answer.retry_after:
            rest = min(answer.retry_after, LONGEST_REST)
            Subscription.objects.filter(pk=push.subscription_id).update(resting_until=now + rest)
    else:
        row.delete()


class Sender:
    def __init__(self) -> None:
        self._under_way: dict[asyncio.Task[None], str] = {}
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def send_due(self) -> None:
        self._woken.clear()
        if pushes := await for_chores(claim, Counter(self._under_way.values())):
            keys = await for_chores(subscriptions.signing_keys)
            for push in pushes:
                task = asyncio.create_task(self._send(push, keys))
                self._under_way[task] = push.subscription.host
                task.add_done_callback(self._finished)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._woken.wait()

    async def _send(self, push: Push, keys: SigningKeys) -> None:
        try:
            await for_chores(settle, push, await asyncio.wrap_future(_in_own_thread(push, keys)))
        except Exception as error:
            log_failure("Sending an alert", error)  # Its lease will run out.

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        self.wake()


def _in_own_thread(push: Push, keys: SigningKeys) -> Future[Answer]:
    """Not an executor's, which a stopping server would wait for."""
    answer: Future[Answer] = Future()

    def run() -> None:
        answer.set_running_or_notify_cancel()
        try:
            answer.set_result(deliver(push, keys))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=run, name="push", daemon=True).start()
    return answer


sender = Sender()
