from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from games.models import User
from games.models.names import MAX_NAME_LENGTH, clean_name


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": _("Email address (optional)")}
        help_texts = {
            "username": _("Other players see it. Up to 30 letters, digits and @ . + - _"),
            "email": _("Used only to reset a forgotten password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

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


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = SignUpForm.Meta.labels
        help_texts = SignUpForm.Meta.help_texts


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        return str(self.cleaned_data["password"])
