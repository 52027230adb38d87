"""The forms of the site itself: accounts, signing in, and backups."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from jarnac_site import accounts
from jarnac_site.storage import folders
from jarnac_site.storage.kept_backups import KeptBackup
from jarnac_site.storage.sqlite_files import is_side_file, side_file
from tournaments.forms.merging import MergingForm
from tournaments.web.throttle import client_address, is_throttled, note_try
from tournaments.wording.days import day_name

WINDOW_SECONDS = 300
# A hall shares one address, so the tight limit is for one name from one address.
MOST_TRIES = {"name-and-address": 5, "name": 50, "address": 100}


class SignInForm(AuthenticationForm):
    is_held_back = False

    def clean(self) -> dict[str, Any]:
        assert self.request
        name, address = self.cleaned_data.get("username", ""), client_address(self.request)
        keys = {
            "name-and-address": f"{address} {name.casefold()}",
            "name": name.casefold(),
            "address": address,
        }
        if any(
            is_throttled(f"signin:{kind}:{key}", MOST_TRIES[kind], WINDOW_SECONDS)
            for kind, key in keys.items()
        ):
            self.is_held_back = True
            raise forms.ValidationError(_("Too many wrong passwords. Wait five minutes, then try again."))
        # Phones capitalise the first letter by themselves.
        if known := accounts.user_called(name):
            self.cleaned_data["username"] = known.username
        try:
            return super().clean()
        except forms.ValidationError:
            for kind, key in keys.items():
                note_try(f"signin:{kind}:{key}", WINDOW_SECONDS)
            raise


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["username"].help_text = _("One word, such as your given name.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        if accounts.user_called(name := str(self.cleaned_data["username"])):
            raise self.instance.unique_error_message(User, ["username"])
        return name


def password_form(user: User, data: Any, *, asks_old_one: bool) -> SetPasswordForm:  # type: ignore[type-arg]
    form = (PasswordChangeForm if asks_old_one else SetPasswordForm)(user, data)
    form.fields["new_password1"].help_text = _("At least 8 characters.")
    form.fields["new_password2"].help_text = ""
    return form


class RestoreForm(forms.Form):
    KEPT_OFFERED = 6
    OCCASIONS = {
        "timed": "",
        "round": _("after a round"),
        "upgrade": _("before an upgrade"),
        "restore": _("before a restore"),
        "interim": _("between two restores"),
    }

    kept = forms.ChoiceField(label=_("An automatic backup"), widget=forms.RadioSelect, required=False)
    file = forms.FileField(label=_("The backup’s file"), required=False)
    side_file = forms.FileField(
        label=_("Its file “jarnac.sqlite3-wal”"),
        help_text=_("If there is one beside “jarnac.sqlite3”, it holds the latest results."),
        required=False,
        allow_empty_file=True,
    )
    overwrite = forms.BooleanField(label=_("Replace everything that is here, accounts included"))
    # This box is shown only after a backup was refused because photos were missing.
    without_photos = forms.BooleanField(
        label=_("Restore without the photos that cannot be found"), required=False
    )

    def __init__(self, *args: Any, has_data: bool) -> None:
        super().__init__(*args)
        self._backups = {backup.path.name: backup for backup in folders.latest_backups()}
        offered = list(self._backups.items())[: self.KEPT_OFFERED]
        self.fields["kept"].choices = [(name, name) for name in self._backups]  # type: ignore[attr-defined]
        self.fields["kept"].widget.choices = [
            (name, self._described(backup, backup.last_tournament())) for name, backup in offered
        ]
        # The other backups are folded away and described from their names, so the page opens no more files.
        earlier = list(self._backups.items())[self.KEPT_OFFERED :]
        self.earlier = [(name, self._described(backup)) for name, backup in earlier]
        if offered:
            self.fields["file"].label = _("Or a backup’s file")
        if not has_data:
            del self.fields["overwrite"]

    def is_earlier_chosen(self) -> bool:
        return self["kept"].value() in dict(self.earlier)

    def clean_side_file(self) -> Any:
        if (sent := self.cleaned_data["side_file"]) and not is_side_file(sent.read(4)):
            raise forms.ValidationError(
                _("This is not the file whose name ends in “-wal”. Choose both again.")
            )
        return sent

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["kept"]):
            self.add_error("file", _("Choose a backup."))

    def path_in(self, folder: Path) -> Path:
        """The chosen backup's path. A sent file comes before a ticked one, and is put in `folder`."""
        if not self.cleaned_data["file"]:
            return self._backups[self.cleaned_data["kept"]].path
        path = folder / "sent"
        for name, target in (("file", path), ("side_file", side_file(path))):
            if sent := self.cleaned_data[name]:
                with target.open("wb") as file:
                    file.writelines(sent.chunks())
        return path

    def _described(self, backup: KeptBackup, tournament: str = "") -> str:
        moment = backup.made_at
        when = f"{day_name(moment)}, {moment:%H:%M:%S}" if moment else backup.path.name
        return " · ".join(filter(None, (when, str(self.OCCASIONS[backup.occasion]), tournament)))


class FolderForm(MergingForm, forms.Form):
    folder = forms.CharField(
        label=_("Also copy each backup to this folder"),
        help_text=_("A USB stick, such as E:\\ on Windows or /Volumes/STICK on a Mac."),
        required=False,
        max_length=500,
    )
