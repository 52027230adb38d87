"""The public sign-up form, and each applicant's private link. Like a table's pages, they use no cookie."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from tournaments.errors import Refusal
from tournaments.forms.entrants.entries import SignUpForm
from tournaments.models import Application, Tournament
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.entrants.sign_ups import state_of_link
from tournaments.selectors.state_cache import latest_state
from tournaments.services.entrants import applications
from tournaments.views.actions import refusal_shown_on
from tournaments.web.network import public_url
from tournaments.web.throttle import client_address, is_throttled, note_try

# One tablet at the door may take a whole field.
MOST_SIGN_UPS, WINDOW_SECONDS = 100, 3600


@csrf_exempt
@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    if not entries.takes_sign_ups(tournament):
        return render(request, "sign_up/closed.html", {"tournament": tournament}, status=404)
    form, status = SignUpForm(request.POST if request.method == "POST" else None, tournament), 200
    if form.is_valid():
        secret = form.cleaned_data["secret"]
        if is_throttled(key := f"sign-up:{client_address(request)}", MOST_SIGN_UPS, WINDOW_SECONDS):
            form.add_error(
                None, _("Too many sign-ups from here. Try again in an hour, or ask the organiser.")
            )
            status = 429
        else:
            with refusal_shown_on(form):
                secret = applications.sign_up(tournament, form.new_entrant(), secret)
                note_try(key, WINDOW_SECONDS)
                return redirect("signed_up", slug, secret)
    context = {
        "tournament": tournament,
        "form": form,
        "must_wait": entries.must_wait(tournament),
        "priced": tournament.categories.exclude(fee=None),
    }
    return render(request, "sign_up/form.html", context, status=status)


@csrf_exempt
@never_cache
def signed_up(request: HttpRequest, slug: str, secret: str) -> HttpResponse:
    """Show where a sign-up stands, at its private link, and cancel it on a POST.

    The page shows no name, since on a tablet at the door the next person can go back to it.
    """
    tournament, problem = get_object_or_404(Tournament, slug=slug), ""
    if request.method == "POST":
        try:
            applications.cancel_by_link(tournament, secret)
        except Refusal as refusal:
            problem = refusal.message
    if not (application := applications.find_by_link(tournament, secret)):
        raise Http404
    tournament = application.tournament
    ahead = tournament.applications.filter(status=Application.Status.WAITING, pk__lte=application.pk)
    status, entrant = state_of_link(application)
    is_unanswered = application.status in Application.OPEN
    has_begun = tournament.closed or tournament.rounds.filter(published=True).exists()
    is_too_late = is_unanswered and has_begun and door.is_too_late_to_enter(latest_state(tournament))
    context = {
        "tournament": tournament,
        "status": status,
        "is_too_late": is_too_late,
        "can_cancel": not tournament.closed if is_unanswered else bool(entrant) and not has_begun,
        "has_paid": is_unanswered and entries.holds_a_payment(application),
        "position": ahead.count(),
        "link": public_url(request, request.path),
        "problem": problem,
        "is_open": entries.takes_sign_ups(tournament),
    }
    return render(request, "sign_up/status.html", context)
