"""The details of a destination."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator, URLValidator
from django.utils.encoding import iri_to_uri
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from publishing.hosts.base import Destination, Transport
from publishing.store import Publication

# A line break would start another FTP command.
ONE_LINE = RegexValidator(r"[\x00-\x1f]", inverse_match=True)
TRANSPORTS = [
    (Transport.SFTP, "SFTP"),
    (Transport.FTPS, _("FTPS (FTP with TLS)")),
    (Transport.FTP, _("Plain FTP: anyone on the wifi can read the password")),
    (Transport.FOLDER, _("A folder of this computer")),
]


def folder_address(typed: str) -> str:
    """Read "club.example/open" or "https://club.example/open/index.html" as "https://club.example/open/"."""
    address = typed if "://" in typed else f"https://{typed}"
    URLValidator(["http", "https"])(address := address.replace(" ", "%20"))
    parts = urlsplit(address)
    if parts.query or parts.fragment or parts.username:
        raise forms.ValidationError(_("Give the address of a folder, such as https://club.example/open/."))
    return iri_to_uri(address.removesuffix("index.html").rstrip("/") + "/")


class WebHostForm(forms.Form):
    transport = forms.ChoiceField(label=_("Kind of connection"), choices=TRANSPORTS)
    server = forms.CharField(
        label=_("Server"),
        required=False,
        max_length=253,
        help_text=_("As your host gives it, such as ftp.club.example."),
    )
    port = forms.IntegerField(
        label=_("Port"),
        required=False,
        min_value=1,
        max_value=65535,
        help_text=_("Leave it empty unless your host gives one."),
    )
    user = forms.CharField(
        label=_("User name at the host"), required=False, max_length=200, validators=[ONE_LINE]
    )
    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        max_length=500,
        validators=[ONE_LINE],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    folder = forms.CharField(
        label=_("Folder"),
        max_length=500,
        validators=[ONE_LINE],
        help_text=_("One for these pages alone, such as www/open. It is made if need be."),
    )
    address = forms.CharField(
        label=_("Public address of that folder"),
        required=False,
        max_length=200,
        help_text=_("Such as https://club.example/open/. The QR codes will lead there."),
    )
    language = forms.ChoiceField(label=_("Language of the pages"), choices=settings.LANGUAGES)
    may_be_indexed = forms.BooleanField(
        label=_("Let search engines list these pages, with the players’ names"), required=False
    )

    def __init__(self, data: Any, known: Publication | None) -> None:
        initial: dict[str, Any] = {"language": get_language()}
        if known:
            shown = "transport", "server", "port", "user", "folder"
            initial = {name: getattr(known.destination, name) for name in shown}
            initial |= {name: getattr(known, name) for name in ("address", "language", "may_be_indexed")}
        super().__init__(data, initial=initial)
        if known and known.destination.password:
            self.fields["password"].help_text = _("Leave it empty to keep the one that is stored.")

    def clean_server(self) -> str:
        server: str = re.sub(r"^(s?ftps?)://|/$", "", self.cleaned_data["server"].lower())
        if not re.fullmatch(r"[\w.-]*|[0-9a-f]*(:[0-9a-f]*){2,7}", server):
            raise forms.ValidationError(_("Give the server’s name alone, with no user, port or folder."))
        return server

    def clean_address(self) -> str:
        return self.cleaned_data["address"] and folder_address(self.cleaned_data["address"])

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("transport") != Transport.FOLDER:
            for name in ("server", "user", "address"):
                if given.get(name) == "":
                    self.add_error(name, self.fields[name].error_messages["required"])
        elif "folder" in given and not Path(given["folder"]).is_absolute():
            self.add_error("folder", _("Give the folder’s whole path."))

    def details(self) -> dict[str, Any]:
        """Give the arguments of `set_destination`."""
        given = self.cleaned_data
        transport = Transport(given["transport"])
        of_a_server = () if transport == Transport.FOLDER else ("server", "port", "user", "password")
        destination = Destination(transport, given["folder"], **{name: given[name] for name in of_a_server})
        return {"destination": destination} | {
            name: given[name] for name in ("address", "language", "may_be_indexed")
        }
