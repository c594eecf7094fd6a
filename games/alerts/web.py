"""Turning alerts on and off for a browser. Its session names its subscription."""

from email.utils import parseaddr

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_http_methods
from limits import RateLimitItemPerHour

from games.alerts import signing, subscriptions
from games.alerts.models import Subscription
from games.alerts.refusals import AlertReason
from games.database import OUTAGE_ERRORS
from games.http import errors
from games.http.addresses import client_address
from games.identity import browser, changes
from games.limits import Rate
from games.refusals import Refusal, require

SUBSCRIPTION = "subscription"
NEW_SUBSCRIPTIONS = Rate("SUBSCRIPTIONS_PER_HOUR", RateLimitItemPerHour)


@require_http_methods(["GET", "POST"])
def alerts(request: HttpRequest) -> HttpResponse:
    """Say whether alerts are on. First, a POST with an endpoint subscribes, and one without unsubscribes."""
    actor = browser.current_actor(request)
    if not (settings.PUSH_ENABLED and (actor.people or actor.devices)):
        raise Http404
    own = Subscription.objects.filter(pk=request.session.get(SUBSCRIPTION, 0), player__in=actor.people)
    if "endpoint" in request.POST:
        fields = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
        try:
            is_renewal = own.filter(endpoint=fields["endpoint"]).exists()
            require(is_renewal or NEW_SUBSCRIPTIONS.spend(client_address(request)), AlertReason.TOO_MANY_SUBSCRIPTIONS)
            player = changes.own_player(request)
            device = actor.devices[-1] if actor.devices else ""
            subscription = subscriptions.subscribe(player=player, device=device, contact=_contact(request), **fields)
        except Refusal as refusal:
            return JsonResponse({"error": errors.report(refusal.reason)}, status=refusal.reason.status)
        own.exclude(pk=subscription.pk).delete()
        request.session[SUBSCRIPTION] = subscription.pk
        return JsonResponse({"isOn": True})
    if request.method == "POST":
        own.delete()
        request.session.pop(SUBSCRIPTION, None)
    # The last two are for the service worker, which has no page, and may come after its old address was dropped.
    return JsonResponse(
        {
            "isOn": own.exists(),
            "key": signing.signing_keys().for_browsers,
            "isWanted": SUBSCRIPTION in request.session,
            "csrfToken": get_token(request),
        }
    )


def _contact(request: HttpRequest) -> str:
    """Return whom a push service may write to. Behind a tunnel, the request alone has the site's public name."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    at_this_host = f"tictactoe@{split_domain_port(request.get_host())[0]}"
    return (sender if signing.is_acceptable(sender) else at_this_host)[:300]


class EndWithSignOut(MiddlewareMixin):
    """A subscription lasts through signing up, and from one guest to the next, but not through signing in or out."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        try:
            if request.method == "POST":
                request.META[SUBSCRIPTION] = request.session.get(SUBSCRIPTION)
        except OUTAGE_ERRORS as error:
            return errors.after_outage(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.META.get(SUBSCRIPTION) and request.session.modified:
            try:
                if not subscriptions.follow(request.META[SUBSCRIPTION], browser.current_player(request)):
                    request.session.pop(SUBSCRIPTION, None)
            except OUTAGE_ERRORS as error:
                return errors.after_outage(request, error)
        return response
