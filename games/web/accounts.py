"""Optional accounts, on Django's own auth views."""

from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from games.http.addresses import client_address
from games.http.redirects import next_page
from games.identity import browser, changes
from games.identity.naming import namesake_among
from games.limits import RESETS, SIGNUPS
from games.models import User
from games.models.names import fold
from games.refusals import Reason, require
from games.services import accounts
from games.web.account_forms import ChangePasswordForm, EmailForm, PasswordForm, ResetForm, SignInForm, SignUpForm
from games.web.people import claimable_guests, held_guest
from games.web.site import profile_for


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """Return the name that failed sign-ins are counted under, so that changing its case buys no more tries."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return fold(typed.strip())[:150].replace("\0", "")


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(next_page(request))
    require(profile_for(request).takes_signups, Reason.SIGNUPS_CLOSED)
    return _sign_up(request)


@login_not_required
@sensitive_post_parameters()
def sign_up_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Let whoever has the operator's link sign up, though others cannot."""
    if request.user.is_authenticated:
        return redirect(next_page(request))
    profile = profile_for(request)
    require(profile.has_signup_link and constant_time_compare(token, profile.signup_token), Reason.SIGNUP_LINK_EXPIRED)
    return _sign_up(request)


def _sign_up(request: HttpRequest) -> HttpResponse:
    is_chosen = "person" in request.GET
    guest = held_guest(request, request.GET["person"]) if is_chosen else browser.current_player(request)
    others = [other for other in browser.guests(request) if other != guest]
    form = SignUpForm(request.POST if request.method == "POST" else None, guest=guest)
    if form.is_valid():
        require(SIGNUPS.spend(client_address(request)), Reason.TOO_MANY_SIGNUPS)
        user = form.save(commit=False)
        namesake = None if is_chosen else namesake_among(others, user.username)
        unless_denied = None if form.cleaned_data.get("someone_else") else guest
        changes.ensure_name(request)
        try:
            accounts.sign_up(user=user, guest=namesake or unless_denied)
        except IntegrityError:
            form.add_error("username", _("A user with that username already exists."))
        else:
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(next_page(request))
    return render(request, "accounts/signup.html", {"form": form, "guest": guest, "others": others})


class SignIn(views.LoginView):
    template_name = "accounts/login.html"
    authentication_form = SignInForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated and "next" in request.GET:  # They have signed in, in another tab.
            return redirect(next_page(request))
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail_enabled=settings.MAIL_ENABLED, **kwargs)

    def get_success_url(self) -> str:
        destination = super().get_success_url()
        return reverse("claim_games", query={"next": destination}) if claimable_guests(self.request) else destination


class SignOut(views.LogoutView):
    http_method_names = ["get", "post"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("account" if request.user.is_authenticated else "home")


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Change password")}
    title = _("Change password")
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed.")
    form_class = ChangePasswordForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@method_decorator(login_not_required, name="dispatch")
class RequestReset(SuccessMessageMixin, views.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Send me a link")}
    title = _("Reset your password")
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, it will be sent a link. If nothing comes within a few minutes, "
        "look in your spam folder, and then ask whoever runs this site to set a new password."
    )
    form_class = ResetForm
    # Django's own are only partly translated.
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_ENABLED:
            raise Http404
        if request.method == "POST":
            require(RESETS.spend(client_address(request)), Reason.TOO_MANY_SIGNUPS)
            self.extra_email_context = {"site_name": str(profile_for(request))}
        return super().dispatch(request, *args, **kwargs)


class ConfirmReset(SuccessMessageMixin, views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Change password")}
    success_url = reverse_lazy("login")
    success_message = _("Your password has been changed. You can sign in with it now.")


@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        user.email = User.objects.normalize_email(form.cleaned_data["email"])
        user.save(update_fields=["email"])
        messages.success(request, _("Your email address has been saved."))
        return redirect("account")
    context = {"form": form, "guests": claimable_guests(request), "player": accounts.player_of(user)}
    return render(request, "accounts/account.html", context)


@login_required
def choose_challenges(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        player = accounts.player_of(cast(User, request.user))
        player.takes_strangers = "takes_strangers" in request.POST
        player.save(update_fields=["takes_strangers"])
        messages.success(request, _("Your choice of challenges has been saved."))
    return redirect("account")


@sensitive_post_parameters()
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(request)
    if form.is_valid():
        accounts.delete_account(user)
        auth.logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
