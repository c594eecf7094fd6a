from collections.abc import Mapping
from functools import partial

from django.conf import settings
from django.db.models import QuerySet

from games import features
from games.alerts import outbox, subscriptions
from games.alerts.models import Subscription
from games.alerts.sending import Sender
from games.belongings import Belonging
from games.database.threads import DatabaseThread
from games.live.jobs import HOURLY, Job
from games.live.worker import Worker
from games.models import Player


class Subscriptions(Belonging):
    references = ["alerts.Subscription.player"]
    would_be_missed = False

    def merge(self, guest: Player, into: Player) -> None:
        if into.user_id:
            guest.subscriptions.all().delete()  # Signing in ends a guest's alerts.
        else:
            guest.subscriptions.update(player=into)

    def erase(self, selves: QuerySet[Player]) -> None:
        Subscription.objects.filter(player__in=selves).delete()


@features.register
class Alerts(features.Feature):
    belongings = [Subscriptions()]

    def jobs(self, worker: Worker) -> list[Job]:
        chores = worker.threads.chores
        sender = Sender(chores)
        return [
            Job("Finding alerts", partial(_find_alerts, chores, sender), pause=0.5),
            Job("Sending alerts", sender.send_due, pause=1, woken_by=sender.has_work),
            Job("Expiring subscriptions", partial(chores.run, subscriptions.expire), pause=HOURLY),
        ]

    def page_parts(self) -> Mapping[str, str]:
        # Browsers keep the service worker, so it is ready for alerts even while they are turned off.
        parts = {"service worker": "alerts/worker.js"}
        if settings.PUSH_ENABLED:
            parts |= {"while away": "alerts/notify.html", "admin checks": "alerts/in_admin.html"}
        return parts


async def _find_alerts(thread: DatabaseThread, sender: Sender) -> None:
    while games := await thread.run(outbox.queue_due_alerts):
        sender.has_work.set()
        if games < outbox.GAMES_AT_A_TIME:
            break
