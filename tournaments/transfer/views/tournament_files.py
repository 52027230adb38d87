"""Downloading a tournament's file, and adding one: the file, its preview, then the write."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from tournaments.errors import Refusal
from tournaments.models import Organisation, Tournament
from tournaments.models.lock import write_lock
from tournaments.services.people.questions import Answers
from tournaments.services.writing import Actor
from tournaments.transfer.forms.tournament_files import PreviewedFileForm, TournamentFileForm, packed
from tournaments.transfer.imports.file_history import cut_short
from tournaments.transfer.imports.tournament_files import WouldLose, add_tournament, read_tournament_file
from tournaments.transfer.tournament_file.tables import SUFFIX
from tournaments.transfer.tournament_file.writing import file_of
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.advance import with_progress
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, signed_in, tournament_desk
from tournaments.web.view_traits import takes_long


@dataclass(frozen=True)
class FileDestination:
    """The addresses of an upload page and of its two actions, and what follows once a file is added.

    `then` runs in the transaction that adds the file, even if nothing changes, and may refuse.
    """

    page: str
    preview: str
    save: str
    done: str = ""
    title: str = ""
    organisation: Organisation | None = None
    then: Callable[[Actor, Tournament], object] | None = None


@takes_long
@tournament_desk()
def download_file(request: DeskRequest, tournament: Tournament) -> HttpResponseBase:
    return with_progress(request, lambda: _file(request, tournament))


def _file(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    try:
        content = file_of(tournament, with_contacts=request.GET.get("with_contacts") == "on")
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("desk:export", tournament.slug)
    return download(content, tournament.slug + SUFFIX, "application/octet-stream")


@signed_in
def add_tournament_page(request: DeskRequest) -> HttpResponse:
    return render_upload(request, _home())


@takes_long
@signed_in
@action("desk:add_tournament")
def preview_tournament(request: DeskRequest) -> HttpResponse:
    return preview_upload(request, _home())


@takes_long
@signed_in
@action("desk:add_tournament")
def save_tournament(request: DeskRequest) -> HttpResponse:
    return save_upload(request, _home())


def render_upload(request: DeskRequest, destination: FileDestination, **shown: Any) -> HttpResponse:
    if not request.actor.may_create_festivals:
        raise PermissionDenied
    context = {"destination": destination, "form": TournamentFileForm()}
    return render(request, "transfer/add_tournament.html", context | shown)


def preview_upload(request: DeskRequest, destination: FileDestination) -> HttpResponse:
    form = TournamentFileForm(request.POST, request.FILES)
    if request.actor.may_create_festivals and form.is_valid():
        with refusal_shown_on(form):
            file = read_tournament_file(data := form.content())
            added = add_tournament(
                request.actor,
                file,
                organisation=destination.organisation,
                answers=Answers(takes_the_likelier=True),
                dry_run=True,
            )
            return render_upload(request, destination, added=added, file_data=packed(data))
    return render_upload(request, destination, form=form)


def save_upload(request: DeskRequest, destination: FileDestination) -> HttpResponse:
    if not request.actor.may_create_festivals:
        raise PermissionDenied
    given, actor = read_input(PreviewedFileForm, request), replace(request.actor, press=None)
    file = read_tournament_file(given["file_data"])
    try:
        with write_lock():
            added = add_tournament(
                actor,
                file,
                organisation=destination.organisation,
                agreed=given["agreement"],
                answers=Answers(given["who"]),
            )
            if destination.then:
                destination.then(actor, added.tournament)
    except WouldLose as refusal:
        shown = {"added": refusal.added, "file_data": packed(given["file_data"]), "is_asked_again": True}
        return render_upload(request, destination, **shown)
    messages.success(request, added.summary)
    for warning in cut_short(added.warnings):
        messages.warning(request, warning)
    return redirect(destination.done or reverse("desk:standings", args=[added.tournament.slug]))


def _home() -> FileDestination:
    return FileDestination(
        reverse("desk:add_tournament"), reverse("desk:preview_tournament"), reverse("desk:save_tournament")
    )
