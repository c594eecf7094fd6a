from django.db import models


class SingleUseLink(models.Model):
    """A link that gives one thing, such as a seat, to the browser that uses it. Only a hash of its token is kept."""

    token_hash = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=20, help_text="What kind of thing it gives.")
    target_id = models.BigIntegerField(db_index=True, help_text="Which one: for a seat, its match.")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.purpose} {self.target_id}"
