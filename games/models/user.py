from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.names import fold, validate_one_alphabet, validate_username


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))

    def validate_name(self, name: str, *, other_than: int | None) -> None:
        """Refuse a new username, or a member's new name, that would look like another in the standings."""
        validate_one_alphabet(name)
        if self.is_name_taken(name, other_than=other_than):
            raise ValidationError(_("A user with that username or name already exists."))

    def is_name_taken(self, name: str, *, other_than: int | None) -> bool:
        """Return whether another account goes by this name, to sign in or in the standings."""
        others = self.exclude(pk=other_than) if other_than else self.all()
        renamed = others.filter(player__isnull=False).exclude(player__name=models.F("username"))
        public_names = map(fold, renamed.values_list("player__name", flat=True))
        return others.filter(folded_username=fold(name)).exists() or fold(name) in public_names


class User(auth.AbstractUser):
    """An optional account. Its games belong to its Player."""

    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        help_text=_("Letters of any script, digits and @ . + - _"),
        validators=[validate_username],
        error_messages={"unique": _("A user with that username already exists.")},
    )
    folded_username = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_username"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(pk=self.pk, username=self.username).exists():
            return
        try:
            User.objects.validate_name(self.username, other_than=self.pk)
        except ValidationError as error:
            raise ValidationError({"username": error}) from None
