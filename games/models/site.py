from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.names import DEFAULT_SITE_NAME

PLAIN_TEXT = _("Plain text. An empty line starts a new paragraph.")


class Hosts(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    MEMBERS = "members", _("Members")
    STAFF = "staff", _("Staff")


class SiteProfile(models.Model):
    """One row: what the operator says of their site. Until they save it, the defaults hold."""

    name = models.CharField(_("site name"), max_length=40, blank=True, help_text=_("Instead of “Tic-tac-toe”."))
    announcement = models.CharField(
        _("announcement"), max_length=300, blank=True, help_text=_("Shown at the top of every page.")
    )
    about = models.TextField(_("about"), max_length=3000, blank=True, help_text=PLAIN_TEXT)
    privacy = models.TextField(
        _("privacy"), max_length=6000, blank=True, help_text=_("Replaces the standard text. Plain text.")
    )
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, help_text=_("An email address, a web address, or a few words.")
    )
    signups_open = models.BooleanField(
        _("sign-ups are open"), default=True, help_text=_("Guests can play either way, and you can add users here.")
    )
    tournament_hosts = models.CharField(
        _("who may host tournaments"), max_length=7, choices=Hosts, default=Hosts.ANYONE
    )
    mail_tried_at = models.DateTimeField(null=True, editable=False)
    mail_error = models.TextField(blank=True, editable=False, help_text="Empty if the last message was sent.")

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.name or str(DEFAULT_SITE_NAME)

    @property
    def takes_signups(self) -> bool:
        return self.signups_open and settings.SIGNUPS_PER_HOUR > 0
