from collections.abc import Mapping
from functools import partial

from django.conf import settings
from django.db.models import QuerySet

from games import features
from games.alerts import outbox, subscriptions
from games.alerts.models import Subscription
from games.alerts.sending import Sender
from games.database.threads import DatabaseThread
from games.live.jobs import HOURLY, Job
from games.live.worker import Worker
from games.models import Player


@features.register
class Alerts(features.Feature):
    def jobs(self, worker: Worker) -> list[Job]:
        chores = worker.threads.chores
        sender = Sender(chores)
        return [
            Job("Finding alerts", partial(_find_alerts, chores, sender), pause=0.5),
            Job("Sending alerts", sender.send_due, pause=1, woken_by=sender.has_work),
            Job("Expiring subscriptions", partial(chores.run, subscriptions.expire), pause=HOURLY),
        ]

    def page_parts(self) -> Mapping[str, str]:
        return {"while away": "match/notify.html"} if settings.PUSH_ENABLED else {}

    def erase(self, players: QuerySet[Player]) -> None:
        Subscription.objects.filter(player__in=players).delete()


async def _find_alerts(thread: DatabaseThread, sender: Sender) -> None:
    while games := await thread.run(outbox.queue_due_alerts):
        sender.has_work.set()
        if games < outbox.GAMES_AT_A_TIME:
            break
