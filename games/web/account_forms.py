from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, PasswordChangeForm, PasswordResetForm
from django.core.mail import EmailMessage
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.limits import SIGN_INS
from games.models import Player, User
from games.models.names import MAX_NAME_LENGTH, clean_name
from games.refusals import Reason, require
from games.tasks import mail

EMAIL_LABEL = _("Email address (optional)")


def email_help() -> str:
    if settings.MAIL_ENABLED:
        return gettext("Used only to reset a forgotten password.")
    return gettext("This site sends no mail. Only whoever runs it can see this.")


def confirm_password(request: HttpRequest, password: str) -> str:
    """Check it as a sign-in would, so that wrong guesses count towards the same lock."""
    if not auth.authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError(_("That is not your password."))
    return password


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": EMAIL_LABEL}
        help_texts = {"username": _("Other players see it. Up to 30 letters, digits and @ . + - _")}

    def __init__(self, *args: Any, guest: Player | None) -> None:
        """Make the form. `guest` is the one of this browser's people who is to get the account."""
        super().__init__(*args)
        self.fields["email"].help_text = email_help()
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        if guest:
            label = gettext("I am not %(name)s: leave the games played here out") % {"name": guest.name}
            self.fields["someone_else"] = forms.BooleanField(label=label, required=False)

    def clean_username(self) -> str:
        # The username becomes the player's name, so it meets the same rules.
        username = clean_name(User.normalize_username(self.cleaned_data["username"]))
        MaxLengthValidator(MAX_NAME_LENGTH)(username)
        if not username:
            raise forms.ValidationError(self.fields["username"].error_messages["required"])
        return username


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
    }

    def confirm_login_allowed(self, user: User) -> None:
        super().confirm_login_allowed(user)
        require(SIGN_INS.spend(str(user.pk)), Reason.TOO_MANY_SESSIONS)  # Each makes a session, which lasts a year.


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        return confirm_password(self.request, self.cleaned_data["old_password"])


class ResetForm(PasswordResetForm):
    def send_mail(  # type: ignore[override]
        self, subject_template: str, template: str, context: dict[str, Any], sender: str | None, to: str, **html: Any
    ) -> None:
        subject = " ".join(render_to_string(subject_template, context).split())
        mail.send_later(EmailMessage(subject, render_to_string(template, context), sender, [to]))


class PasswordForm(forms.Form):
    """For what someone must not be able to do at a browser that was left signed in."""

    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request

    def clean_password(self) -> str:
        return confirm_password(self.request, self.cleaned_data["password"])


class EmailForm(PasswordForm):
    email = forms.EmailField(label=EMAIL_LABEL, max_length=254, required=False)
    field_order = ["email"]

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.fields["email"].help_text = email_help()


# Django's own catalogues lack this one for some of our languages. Naming it here puts it in ours.
TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
