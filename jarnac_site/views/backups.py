from pathlib import Path
from tempfile import TemporaryDirectory

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.storage import folders
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tournaments.models import Festival
from tournaments.views.desk.layout import posted
from tournaments.views.downloads import download
from tournaments.views.guards import submit

SHOWN = 5


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("The backup’s file"))
    overwrite = forms.BooleanField(label=_("Replace everything that is here, accounts included"))


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Also copy each backup to this folder"),
        help_text=_("A USB stick, such as E:\\ on Windows or /Volumes/STICK on a Mac."),
        required=False,
        max_length=500,
    )


@never_cache
@login_required
def backups(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    if posted(request, "download"):
        return _download()
    restoring = RestoreForm(posted(request, "restore"), request.FILES or None)
    if not Festival.objects.exists():
        del restoring.fields["overwrite"]
    if submit(restoring, lambda: _restore(request, restoring)):
        messages.success(request, _("The backup is restored. Its accounts and passwords now apply."))
        return redirect("desk:home")
    second = folders.second_folder()
    choosing = FolderForm(posted(request, "folder"), initial={"folder": second})
    if submit(choosing, lambda: folders.choose_second_folder(choosing.cleaned_data["folder"])):
        messages.success(request, _("Saved."))
        return redirect(request.path)
    latest = folders.backups_in(folders.main_folder())[:SHOWN]
    context = {
        "restoring": restoring,
        "choosing": choosing,
        "is_automatic": connection.vendor == "sqlite",
        "folder": folders.main_folder(),
        "latest": latest,
        "second_is_behind": second and latest and not (second / latest[0].name).exists(),
    }
    return render(request, "site/backups.html", context)


def _download() -> HttpResponse:
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        write_backup(path := Path(folder, f"jarnac-{timezone.localtime():%Y-%m-%d-%Hh%M}.sqlite3"))
        return download(path.read_bytes(), path.name, "application/vnd.sqlite3")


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
