from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.models import Festival, Role
from tournaments.selectors.access import festivals_of, may_create_festivals
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import Actor
from tournaments.views.desk.layout import posted
from tournaments.views.desk.setting_forms import CopyForm, FestivalForm, NewTournamentForm
from tournaments.views.guards import DeskRequest, festival_desk, submit, written


@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    festivals = festivals_of(request.user).prefetch_related("tournaments").order_by("-id")
    return render(
        request, "desk/home.html", {"festivals": festivals, "may_create": may_create_festivals(request.user)}
    )


@never_cache
@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    actor, slug = Actor(request.user), request.GET.get("festival")
    festival = get_object_or_404(festivals_of(request.user, Role.ORGANISER), slug=slug) if slug else None
    form = NewTournamentForm(posted(request, "create"), initial={"date": timezone.localdate()})
    if made := written(
        form, lambda: tournaments.create_tournament(actor, festival=festival, **form.settings())
    ):
        return redirect("desk:players", made.slug)
    return render(request, "desk/new_tournament.html", {"form": form, "festival": festival})


@festival_desk(Role.SCOREKEEPER)
def festival(request: DeskRequest, festival: Festival) -> HttpResponse:
    form = FestivalForm(posted(request, "save"), initial={"name": festival.name, "listed": festival.listed})
    if submit(form, lambda: tournaments.change_festival(request.actor, festival, **form.cleaned_data)):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    copying = CopyForm(posted(request, "copy"), prefix="copy")
    if copy := written(
        copying, lambda: copies.copy_festival(request.actor, festival, **copying.cleaned_data)
    ):
        return redirect("desk:festival", copy.slug)
    return render(request, "desk/festival.html", {"festival": festival, "form": form, "copying": copying})
