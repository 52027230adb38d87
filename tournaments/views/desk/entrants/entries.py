"""The page "Entries": places, fees, the sign-up form, categories, and writing to everyone."""

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from tournaments.forms.entrants.entries import CategoryForm, CategoryMergeForm, EntrySettingsForm
from tournaments.models import Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.emails import mailing_list
from tournaments.services.setup import categories, entry_settings
from tournaments.services.writing import locked
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.network import public_url


@tournament_desk()
def entries_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_entries(request, tournament)


@tournament_desk()
@action("desk:entries")
def save_entry_settings(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = EntrySettingsForm(request.POST, tournament)
        if form.is_valid():
            with refusal_shown_on(form):
                entry_settings.change_entry_settings(request.actor, tournament, **form.cleaned_data)
                say_saved(request)
                return None
    return _render_entries(request, tournament, settings=form)


@tournament_desk()
@action("desk:entries")
def add_category(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    return _save_category(request, tournament, None)


@tournament_desk()
@action("desk:entries")
def save_category(request: DeskRequest, tournament: Tournament, category_id: int) -> HttpResponse | None:
    return _save_category(request, tournament, category_id)


@tournament_desk()
@action("desk:entries")
def merge_category(request: DeskRequest, tournament: Tournament, category_id: int) -> None:
    categories.merge_categories(
        request.actor, tournament, category_id, read_input(CategoryMergeForm, request)["into"]
    )
    say_saved(request)


def _save_category(
    request: DeskRequest, tournament: Tournament, category_id: int | None
) -> HttpResponse | None:
    with locked(tournament.festival_id):
        stored = get_object_or_404(tournament.categories, pk=category_id) if category_id else None
        form = CategoryForm(request.POST, stored)
        if form.is_valid():
            with refusal_shown_on(form):
                categories.save_category(request.actor, tournament, category_id, **form.cleaned_data)
                say_saved(request)
                return None
    return _render_entries(request, tournament, category=form)


def _render_entries(
    request: DeskRequest,
    tournament: Tournament,
    settings: BaseForm | None = None,
    category: CategoryForm | None = None,
) -> HttpResponse:
    forms = {one.pk: CategoryForm(None, one) for one in tournament.categories.all()} | {
        None: CategoryForm(None, None)
    }
    context = {
        "form": settings or EntrySettingsForm(None, tournament),
        "category_forms": list((forms | ({category.instance.pk: category} if category else {})).values()),
        "categories": list(tournament.categories.all()),
        "sign_up_address": entries.takes_sign_ups(tournament)
        and public_url(request, reverse("sign_up", args=[tournament.slug])),
        "emails": mailing_list([tournament]),
    }
    return render_desk(request, tournament, "desk/entrants/entries.html", context)
