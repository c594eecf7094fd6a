from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent moments ago, and its answer, which a second press gets too."""

    key = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, help_text="Only this browser is given the cookies.")
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    status = models.PositiveSmallIntegerField(null=True, help_text="Empty while the first press is being handled.")
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list)
    page = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
