"""Optional accounts, on Django's own auth views."""

from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from games.ephemeral.rates import SIGNUPS
from games.models import User
from games.models.names import fold
from games.services import accounts
from games.services.refusals import Reason, require
from games.web import identity
from games.web.account_forms import DeleteAccountForm, EmailForm, SignInForm, SignUpForm


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """The name that failed sign-ins are counted under, so that changing its case buys no more tries."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return fold(typed.strip())[:150].replace("\0", "")


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, request.get_host()) or not destination.startswith("/"):
        destination = "home"
    if request.user.is_authenticated:
        return redirect(destination)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        require(SIGNUPS.spend(identity.client_address(request)), Reason.TOO_MANY_SIGNUPS)
        user = form.save(commit=False)
        try:
            accounts.sign_up(user=user, guest=identity.current_guest(request))
        except IntegrityError:
            form.add_error("username", _("A user with that username already exists."))
        else:
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(destination)
    return render(request, "accounts/signup.html", {"form": form})


class SignIn(views.LoginView):
    template_name = "accounts/login.html"
    authentication_form = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail_enabled=settings.MAIL_ENABLED, **kwargs)


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Change password")}
    title = _("Change password")
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed.")


class RequestReset(SuccessMessageMixin, views.PasswordResetView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Send me a link")}
    title = _("Reset your password")
    success_url = reverse_lazy("login")
    success_message = _("If an account has that address, a link is on its way.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_ENABLED:
            raise Http404
        if request.method == "POST":
            require(SIGNUPS.spend(identity.client_address(request)), Reason.TOO_MANY_SIGNUPS)
        return super().dispatch(request, *args, **kwargs)


class ConfirmReset(SuccessMessageMixin, views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/form.html"
    extra_context = {"submit": _("Change password")}
    success_url = reverse_lazy("login")
    success_message = _("Your password has been changed. You can sign in with it now.")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = EmailForm(request.POST if request.method == "POST" else None, instance=cast(User, request.user))
    if form.is_valid():
        form.save()
        messages.success(request, _("Your email address has been saved."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@sensitive_post_parameters()
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts.delete_account(user)
        auth.logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
