"""The owner's page for backups."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import connection
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from jarnac_site import accounts
from jarnac_site.forms import FolderForm, RestoreForm
from jarnac_site.storage import folders
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, owner_only

SHOWN = 5


@owner_only
def backups_page(request: DeskRequest) -> HttpResponse:
    return _render_backups(request)


@owner_only
@action("backups")
def download_backup(request: DeskRequest) -> HttpResponse:
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        write_backup(path := Path(folder, f"jarnac-{timezone.localtime():%Y-%m-%d-%Hh%M}.sqlite3"))
        return download(path.read_bytes(), path.name, "application/vnd.sqlite3")


@owner_only
@action("backups")
def restore_backup(request: DeskRequest) -> HttpResponse:
    form = RestoreForm(request.POST, request.FILES)
    if form.is_valid():
        with refusal_shown_on(form):
            _restore(request, form)
            messages.success(request, _("The backup is restored. Its accounts and passwords now apply."))
            return redirect("desk:home")
    return _render_backups(request, restoring=form)


@owner_only
@action("backups")
def choose_backup_folder(request: DeskRequest) -> HttpResponse | None:
    form = FolderForm(request.POST, initial={"folder": folders.second_folder()})
    if form.is_valid():
        with refusal_shown_on(form):
            folders.choose_second_folder(form.cleaned_data["folder"])
            say_saved(request)
            return None
    return _render_backups(request, choosing=form)


def _render_backups(request: DeskRequest, **sent_forms: BaseForm) -> HttpResponse:
    second, latest = folders.second_folder(), folders.backups_in(folders.main_folder())[:SHOWN]
    context = {
        "restoring": RestoreForm(),
        "choosing": FolderForm(initial={"folder": second}),
        "is_automatic": connection.vendor == "sqlite",
        "folder": folders.main_folder(),
        "latest": latest,
        "second_is_behind": second and latest and not (second / latest[0].name).exists(),
    }
    return render(request, "site/backups.html", context | sent_forms)


def _restore(request: HttpRequest, form: RestoreForm) -> None:
    was = request.user
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        with (path := Path(folder, "upload")).open("wb") as file:
            file.writelines(form.cleaned_data["file"].chunks())
        restore(path, overwrite=form.cleaned_data.get("overwrite", False))
    logout(request)
    # Whoever could restore the site must not be locked out of it.
    login(
        request, accounts.owner() or accounts.recreate_owner(was.get_username(), getattr(was, "password", ""))
    )
