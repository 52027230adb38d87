"""The owner's page for backups."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.models import User
from django.db import DatabaseError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.forms import FolderForm, RestoreForm
from jarnac_site.storage import folders
from jarnac_site.storage.backup import backup_content
from jarnac_site.storage.restore import restore
from jarnac_site.storage.scratch import scratch_folder
from jarnac_site.storage.upgrade import is_damaged
from jarnac_site.views.errors import dead_link
from jarnac_site.views.signin import CAME_BY_LINK
from tournaments.models import Festival
from tournaments.views.actions import action, refusal_shown_on, say_saved
from tournaments.views.advance import with_progress
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, owner_only
from tournaments.web.view_traits import takes_long


@owner_only
def backups_page(request: DeskRequest) -> HttpResponse:
    return _render_backups(request)


@takes_long
@owner_only
@action("backups")
def download_backup(request: DeskRequest) -> HttpResponse:
    name = f"jarnac-{timezone.localtime():%Y-%m-%d-%Hh%M}.sqlite3"
    return download(backup_content(), name, "application/vnd.sqlite3")


@takes_long
@owner_only
@action("backups")
def restore_backup(request: DeskRequest) -> HttpResponse:
    form = RestoreForm(request.POST, request.FILES, has_data=_has_data())
    if form.is_valid():
        with refusal_shown_on(form):
            _restore(request, form, request.user, overwrite=form.cleaned_data.get("overwrite", False))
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


@takes_long
@never_cache
def rescue(request: HttpRequest, signed: str) -> HttpResponseBase:
    """Restore over a damaged database, where nobody can sign in. The link is the only credential."""
    if not (accounts.is_rescue_path(request.path) and is_damaged()):
        return dead_link(request, _("Start Jarnac Festival again to get a new link."))
    return with_progress(request, lambda: _rescue(request))


def _rescue(request: HttpRequest) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = RestoreForm(*sent, has_data=False)
    if form.is_valid():
        with refusal_shown_on(form):
            _restore(request, form, None, overwrite=True)
            return redirect("desk:home" if accounts.owner() else accounts.new_link(None))
    return render(request, "site/rescue.html", {"restoring": form})


def _has_data() -> bool:
    try:
        return Festival.objects.exists()
    except DatabaseError:
        return True


def _render_backups(request: DeskRequest, **sent_forms: BaseForm) -> HttpResponse:
    context = {
        "restoring": RestoreForm(has_data=_has_data()),
        "choosing": FolderForm(initial={"folder": folders.second_folder()}),
        "folder": folders.main_folder(),
    }
    return render(request, "site/backups.html", context | sent_forms)


def _restore(request: HttpRequest, form: RestoreForm, restorer: User | None, *, overwrite: bool) -> None:
    with scratch_folder() as folder:
        restored = restore(
            form.path_in(folder), overwrite=overwrite, without_photos=form.cleaned_data["without_photos"]
        )
    logout(request)
    accounts_apply = _("The backup’s accounts now apply.") if accounts.owner() else ""
    # Whoever could restore the site must not be locked out of it.
    if owner := accounts.owner() or (
        restorer and accounts.recreate_owner(restorer.username, restorer.password)
    ):
        login(request, owner)
        # The restore may have locked their password. They must then be able to set one without the old.
        request.session[CAME_BY_LINK] = not owner.has_usable_password()
    messages.success(request, f"{restored.summary} {accounts_apply}".strip())
    if restored.warning:
        messages.warning(request, restored.warning)
