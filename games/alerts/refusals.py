from django.utils.translation import gettext_lazy as _

from games.refusals import BAD_INPUT, LIMIT, BaseReason


class AlertReason(BaseReason):
    UNKNOWN_PUSH_SERVICE = BAD_INPUT, _("This site cannot send to this browser's push service.")
    TOO_MANY_SUBSCRIPTIONS = LIMIT, _("Too many browsers on your network asked for alerts. Try again in an hour.")
