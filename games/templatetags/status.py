"""The top of admin's front page."""

import shutil
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from games.live import presence
from games.models import SiteProfile
from games.queries import status
from games.redis import through_redis
from games.services import counting

register = template.Library()

LITTLE_ROOM_BYTES = 200 * 2**20


class Check(NamedTuple):
    name: str
    verdict: str
    is_well: bool = True


@register.inclusion_tag("admin/games/status.html")
def site_status(profile: SiteProfile) -> dict[str, Any]:
    counting.catch_up()
    activity = status.recent_activity()
    return {
        "online": presence.online.count(),
        "running": status.running_matches(),
        "activity": activity[::-1],
        "most": max(1, *(day.games for day in activity)),
        "checks": [_mail(profile), _redis(), _disk(), Check(_("Version"), settings.VERSION)],
    }


def _mail(profile: SiteProfile) -> Check:
    values = {
        "time": f"{profile.mail_tried_at:%Y-%m-%d %H:%M}" if profile.mail_tried_at else "",
        "cause": profile.mail_error,
    }
    if not settings.MAIL_ENABLED:
        return Check(_("Mail"), _("Not set up. EMAIL_URL turns on password resets."))
    if profile.mail_error:
        return Check(_("Mail"), _("Failed at %(time)s. Check EMAIL_URL. %(cause)s") % values, is_well=False)
    return Check(_("Mail"), _("Last sent at %(time)s.") % values if values["time"] else _("None sent yet."))


def _redis() -> Check:
    if not settings.REDIS_URL:
        return Check("Redis", _("Not used. One worker needs none."))
    is_well = bool(through_redis(lambda redis: redis.ping()))
    return Check("Redis", _("Answering.") if is_well else _("Down. Pages follow each other more slowly."), is_well)


def _disk() -> Check:
    # A site on PostgreSQL may have no data folder.
    folder = next(each for each in (settings.DATA_DIR, *settings.DATA_DIR.parents) if each.exists())
    free = shutil.disk_usage(folder).free
    is_well = free >= LITTLE_ROOM_BYTES
    verdict = _("%(size)s free on this host.") if is_well else _("Nearly full: %(size)s free on this host.")
    return Check(_("Disk"), verdict % {"size": filesizeformat(free)}, is_well)
