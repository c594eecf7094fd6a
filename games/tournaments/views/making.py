"""Making a tournament, running one again, and deleting one."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.addresses import client_address
from games.identity import changes
from games.refusals import Refusal, require
from games.tournaments import services
from games.tournaments.forms import TournamentForm
from games.tournaments.models import Phase, Tournament
from games.tournaments.organisers import organiser_of
from games.tournaments.refusals import TournamentReason
from games.tournaments.views.lookup import may_manage, require_leave_to_host, tournament_or_404


@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    require_leave_to_host(request)
    status = HTTPStatus.OK
    if request.method == "POST":
        form = TournamentForm(request.POST)
        try:
            if form.is_valid():
                return redirect(_create(request, form))
        except Refusal as refusal:
            form.add_error(None, errors.report(refusal.reason)["message"])
            status = refusal.reason.status
    elif "shown-size" in request.GET:  # The page's script, asking for advice on the form as it stands.
        form = TournamentForm(request.GET)
    else:
        form = TournamentForm.prefilled({}, request.GET, {"name": request.GET.get("name", "")})
    context = {"form": form, "advice": form.advice_as_it_stands()}
    return render(request, "tournaments/new.html", context, status=status)


def _create(request: HttpRequest, form: TournamentForm) -> Tournament:
    address = client_address(request)
    data = form.cleaned_data
    # Asked early as well, so that a refusal leaves no guest behind.
    require(services.NEW_TOURNAMENTS.has_room(address), TournamentReason.TOO_MANY_TOURNAMENTS)
    return services.create(
        host=changes.own_player(request),
        name=data["name"],
        format=data["format"],
        terms=form.terms(),
        round_days=form.round_days(),
        rounds=data["rounds"],
        takes_programs=data["programs"],
        naming=data["names"],
        address=address,
    )


@require_safe
def run_again(request: HttpRequest, code: str) -> HttpResponse:
    """Lead to the form, filled in as for this tournament; or to its organiser, who enters the players."""
    tournament = tournament_or_404(request, code)
    if organiser := organiser_of(tournament):
        return redirect(organiser.url)
    return redirect(reverse("new_tournament", query=TournamentForm.values_for(tournament)))


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    require(may_manage(request, tournament), TournamentReason.NOT_THE_HOST)
    require(tournament.phase != Phase.RUNNING, TournamentReason.STILL_RUNNING)
    if request.method != "POST":
        return render(request, "tournaments/delete.html", {"tournament": tournament})
    organiser = organiser_of(tournament)
    services.delete(tournament)
    messages.success(request, _("The tournament has been deleted."))
    return redirect(organiser.url if organiser else "home")
