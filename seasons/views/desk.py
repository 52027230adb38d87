"""A season at the desk, for the organisers of its home festival."""

from django.contrib import messages
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from seasons.forms import EveningForm, EventForm, NewSeasonForm, SeasonForm, SeasonNameForm
from seasons.models import Season
from seasons.selectors.book import SeasonBook, book_of
from seasons.selectors.regulars import events_on, recent_regulars, regulars
from seasons.selectors.starting import list_in_force
from seasons.services import events, ratings, seasons
from seasons.views.contexts import table_context, with_cells
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Role, Tournament
from tournaments.models.lock import write_lock
from tournaments.selectors.people.known import KnownPeople
from tournaments.selectors.setup.access import festivals_of
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED, latest_first
from tournaments.services.setup.tournaments import create_festival
from tournaments.services.writing import locked
from tournaments.text import fold_name
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.contexts import number_or_none
from tournaments.views.guards import DeskRequest, signed_in, staff_only

season_desk = staff_only(Role.ORGANISER, Season.objects.select_related("festival"))


@signed_in
def new_season_page(request: DeskRequest) -> HttpResponse:
    started_from = number_or_none(request.GET.get("with"))
    ticked = [*map(number_or_none, request.GET.getlist("tournaments"))] or [started_from]
    initial = {"tournaments": ticked, "started_from": started_from}
    form = NewSeasonForm(None, organised := _organised(request), initial=initial)
    offered, has_older = _latest_of(request, organised)
    if started_from and all(one.pk != started_from for one in offered):
        offered += organised.filter(pk=started_from)
    form.offer_only(offered)
    return render(request, "seasons/new.html", {"form": form, "has_older": has_older})


@signed_in
@action("desk:new_season")
def create_season(request: DeskRequest) -> HttpResponse:
    form = NewSeasonForm(request.POST, _organised(request))
    if form.is_valid():
        name = form.cleaned_data["name"]
        with refusal_shown_on(form), write_lock():
            home = form.home() or create_festival(request.actor, name)
            season = seasons.create_season(request.actor, home, name=name)
            for tournament in form.cleaned_data["tournaments"]:
                events.join(request.actor, season, tournament)
            return redirect("desk:season", season.slug)
    return render(request, "seasons/new.html", {"form": form})


@season_desk
def season_page(request: DeskRequest, season: Season) -> HttpResponse:
    return _render_season(request, season)


@season_desk
def new_evening_page(request: DeskRequest, season: Season) -> HttpResponse:
    return _render_evening(request, season, EveningForm(None, season))


@season_desk
@action("desk:season")
def start_evening(request: DeskRequest, season: Season) -> HttpResponse:
    with locked(season.festival_id):
        form = EveningForm(request.POST, season)
        if form.is_valid():
            with refusal_shown_on(form):
                evening = events.start_evening(request.actor, season, **form.evening())
                return redirect("desk:start", evening.slug)
    return _render_evening(request, season, form)


@season_desk
@action("desk:season")
def save_season(request: DeskRequest, season: Season) -> HttpResponse | None:
    with locked(season.festival_id):
        form = SeasonForm(request.POST, season)
        if form.is_valid():
            with refusal_shown_on(form):
                seasons.change_season(request.actor, season, **form.cleaned_data)
                say_saved(request)
                return None
    return _render_season(request, season, form=form)


@season_desk
@action("desk:season")
def add_event(request: DeskRequest, season: Season) -> None:
    events.join(request.actor, season, _chosen(request))
    say_saved(request)


@season_desk
@action("desk:season")
def remove_event(request: DeskRequest, season: Season) -> None:
    events.leave(request.actor, season, read_input(EventForm, request)["tournament"])
    say_saved(request)


@season_desk
@action("desk:season")
def take_ratings(request: DeskRequest, season: Season) -> None:
    count = ratings.take_ratings(request.actor, season, _chosen(request))
    messages.success(request, _("Ratings changed: %(count)s.") % {"count": count})


@season_desk
@action("desk:season")
def next_season(request: DeskRequest, season: Season) -> HttpResponse:
    name = read_input(SeasonNameForm, request)["name"]
    return redirect("desk:season", seasons.start_next_season(request.actor, season, name).slug)


@season_desk
@action("desk:season")
def delete_season(request: DeskRequest, season: Season) -> HttpResponse:
    if fold_name(request.POST.get("name", "")) != fold_name(season.name):
        raise Refusal(RefusalCode.INVALID, _("Nothing was deleted: the name typed is not the season’s."))
    seasons.delete_season(request.actor, season)
    return redirect("desk:home")


def _organised(request: DeskRequest) -> QuerySet[Tournament]:
    festivals = festivals_of(request.user, Role.ORGANISER).filter(is_rehearsal=False)
    return latest_first(Tournament.objects.filter(festival__in=festivals).select_related("festival"))


def _latest_of(request: DeskRequest, tournaments: QuerySet[Tournament]) -> tuple[list[Tournament], bool]:
    """Return the first few tournaments (all, if the query has `older`), and whether any are left out."""
    named = tournaments.select_related(None).only("name", "date")
    if "older" in request.GET:
        return list(named), False
    # Undated tournaments sort last but may be new, as a fresh copy is, so they have a quota of their own.
    kinds = [list(named.filter(date__isnull=undated)[: TOURNAMENTS_LISTED + 1]) for undated in (False, True)]
    latest = [one for kind in kinds for one in kind[:TOURNAMENTS_LISTED]]
    return latest, len(latest) < sum(map(len, kinds))


def _chosen(request: DeskRequest) -> Tournament:
    if tournament := _organised(request).filter(pk=read_input(EventForm, request)["tournament"]).first():
        return tournament
    raise Refusal(RefusalCode.NOT_FOUND, _("This tournament no longer exists."))


def _render_evening(request: DeskRequest, season: Season, form: EveningForm) -> HttpResponse:
    # Years of visitors are only read when the desk asks for them.
    is_shortened = form.has_a_long_past and not form.is_bound and "everyone" not in request.GET
    read = recent_regulars if is_shortened else regulars
    known = request.actor.people_known_to(season.festival)
    ticks = form.ticks(read(season, known), known)
    context = {
        "season": season,
        "form": form,
        "is_shortened": is_shortened,
        "already_there": form.already_there if form.is_bound else events_on(season, timezone.localdate()),
        "regulars": [tick for tick in ticks if tick[0].came_lately or tick[2]],
        "others": [tick for tick in ticks if not (tick[0].came_lately or tick[2])],
    }
    return render(request, "seasons/evening.html", context)


def _has_doubles(request: DeskRequest, book: SeasonBook) -> bool:
    """Whether two of the season's people may be one, whose points or ratings are then split."""
    known = request.actor.people_known_to(book.season.festival)
    ours = known.filter(pk__in={*book.people, *book.listed_people})
    return any(KnownPeople(ours).possible_doubles())


def _render_season(request: DeskRequest, season: Season, **sent_forms: BaseForm) -> HttpResponse:
    book = book_of(season)
    context = table_context(book, request.GET, is_public=False)
    ours = _organised(request).filter(festival__organisation=season.festival.organisation_id)
    candidates, has_older = _latest_of(request, ours.exclude(season_events__season=season))
    context |= {
        "has_links": True,
        "rows": with_cells(context["lines"], book.counted),
        "all_events": book.events[::-1],
        "own": set(_organised(request).filter(season_events__season=season).values_list("pk", flat=True)),
        "candidates": candidates,
        "has_older": has_older,
        "form": SeasonForm(None, season),
        "has_doubles": _has_doubles(request, book),
        "starting_count": len(list_in_force(season)),
    }
    return render(request, "seasons/desk.html", context | sent_forms)
