import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.names import DEFAULT_SITE_NAME

PLAIN_TEXT = _("Plain text. An empty line starts a new paragraph.")


class Hosts(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    MEMBERS = "members", _("Members")
    STAFF = "staff", _("Staff")


class Players(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    MEMBERS = "members", _("Members only")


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
    who_may_play = models.CharField(
        _("who may play"),
        max_length=7,
        choices=Players,
        default=Players.ANYONE,
        db_default=Players.ANYONE,
        help_text=_("Members only shuts out guests and programs at once, also from games that they are playing."),
    )
    signups_open = models.BooleanField(
        _("sign-ups are open"),
        default=True,
        help_text=_("Without this, or on a site for members only, people need the sign-up link."),
    )
    signup_token = models.CharField(max_length=32, blank=True, default="", db_default="", editable=False)
    signup_link_expires_at = models.DateTimeField(null=True, editable=False)
    tournament_hosts = models.CharField(
        _("who may host tournaments and clubs"), max_length=7, choices=Hosts, default=Hosts.ANYONE
    )
    mail_tried_at = models.DateTimeField(null=True, editable=False)
    mail_error = models.TextField(blank=True, editable=False, help_text="Empty if the last message was sent.")
    backup_error = models.TextField(
        blank=True, default="", db_default="", editable=False, help_text="Empty if the last worked."
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.name or str(DEFAULT_SITE_NAME)

    @property
    def is_members_only(self) -> bool:
        return self.who_may_play == Players.MEMBERS

    @property
    def takes_signups(self) -> bool:
        """Whether anyone may sign up, without a link."""
        return self.signups_open and not self.is_members_only and settings.SIGNUPS_PER_HOUR > 0

    @property
    def has_signup_link(self) -> bool:
        expires_at = self.signup_link_expires_at
        return expires_at is not None and expires_at > timezone.now() and settings.SIGNUPS_PER_HOUR > 0

    def replace_signup_link(self, life: timedelta) -> None:
        """Make a new sign-up link, which ends the last one. The caller saves it."""
        self.signup_token = secrets.token_urlsafe(16)
        self.signup_link_expires_at = timezone.now() + life
