"""What the desk, the API and the command say of publishing."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as formatted
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from publishing import store
from publishing.hosts.base import Hitch
from publishing.store import Intent, Outlook, Publication
from tournaments.wording.days import day_name

SENTENCES = {
    Hitch.UNKNOWN_NAME: _(
        "The server “%(detail)s” cannot be found. Is this computer on the internet, and is that name right?"
    ),
    Hitch.UNREACHABLE: _(
        "Nothing answers at %(detail)s. Is this computer on the internet? A hall’s wifi may want you to sign "
        "in first, or block this port."
    ),
    Hitch.CUT: _(
        "The connection to the host was cut. A phone’s hotspot is often steadier than a hall’s wifi."
    ),
    Hitch.CROWDED: _(
        "The host allows no more connections for now. Close any other FTP program. After a cut, the host may "
        "take a few minutes to free them."
    ),
    Hitch.WRONG_PROTOCOL: _(
        "The server does not accept this kind of connection. Check the kind, and the port."
    ),
    Hitch.NO_ENCRYPTION: _("This server does not offer FTPS. Try SFTP, or else choose plain FTP."),
    Hitch.BAD_CERTIFICATE: _(
        "The server’s certificate cannot be trusted, so the password was not sent. Use the server’s name "
        "exactly as your host gives it, and check this computer’s date. (%(detail)s)"
    ),
    Hitch.NEW_KEY: _(
        "This server is new here. Compare its key with the one that your host gives: %(detail)s"
    ),
    Hitch.CHANGED_KEY: _(
        "The server’s key has changed, so the password was not sent. Ask your host whether this is its new "
        "key: %(detail)s"
    ),
    Hitch.BAD_PASSWORD: _("The server refuses this user name or this password."),
    Hitch.NO_FOLDER: _("The folder “%(detail)s” does not exist, and cannot be made."),
    Hitch.NOT_WRITABLE: _("The host does not let this user change “%(detail)s”. Check the folder."),
    Hitch.FULL: _("The host has no room left. Free some space there."),
    Hitch.FOREIGN_FILE: _(
        "“%(detail)s” is already there, and Jarnac Festival did not write it, so it is left as it is. Choose "
        "a new folder or name."
    ),
    Hitch.LIST_GONE: _(
        "“%(detail)s”, which lists the published pages, has gone from the host, so they can be neither "
        "updated nor removed from here. Remove them with your host’s file manager."
    ),
    Hitch.SITE_GONE: _(
        "The pages have gone from the host, perhaps removed by hand or from another computer. They come back "
        "only if you publish them again."
    ),
    Hitch.OTHER_SITE: _(
        "The site of “%(detail)s” is already there. It was published for another event, from another "
        "computer, or before a restore."
    ),
    Hitch.ADDRESS_UNREACHABLE: _(
        "Files can be sent, but %(detail)s does not answer, or its certificate is not valid. "
        "Check the address."
    ),
    Hitch.ADDRESS_FORBIDDEN: _(
        "Files can be sent, but the public may not read them at %(detail)s. Check the folder’s rights with "
        "your host."
    ),
    Hitch.ADDRESS_ELSEWHERE: _(
        "Files can be sent, but they do not appear at %(detail)s. The address and the folder do not match: "
        "a website’s folder often starts with “www” or “public_html”."
    ),
    Hitch.INTERNAL: _("The pages could not be prepared. It is being tried again."),
}


class Bulletin(NamedTuple):
    """`state` is one of the API's: off, starting, published, failing, held or removing."""

    state: str
    sentence: str

    @property
    def is_a_warning(self) -> bool:
        return self.state in ("failing", "held")


def hitch_sentence(hitch: Hitch, detail: str) -> str:
    return str(SENTENCES[hitch]) % {"detail": detail}


def hitch_of(publication: Publication) -> str:
    """Say what is wrong with a publication, or give ""."""
    if (outlook := store.outlook(publication.key)).hitch:
        return hitch_sentence(outlook.hitch, outlook.detail)
    if publication.address_hitch:
        codes = gettext("No QR code leads there until the test passes.")
        return f"{hitch_sentence(publication.address_hitch, publication.address)} {codes}"
    return ""


def bulletin(publication: Publication | None) -> Bulletin:
    outlook = store.outlook(publication.key) if publication else Outlook()
    if not publication or (publication.intent == Intent.OFF and not outlook.was_displaced):
        return Bulletin("off", gettext("Nothing is online."))
    if publication.is_held:
        sentence = gettext(
            "The website is no longer being updated, because this data was restored or copied. Check the "
            "results before you publish again."
        )
        return Bulletin("held", sentence)
    is_removing = publication.intent == Intent.REMOVING
    if outlook.hitch and outlook.since:
        lead = (
            gettext("Still online: taking it offline has failed since %(time)s.")
            if is_removing
            else gettext("Not published since %(time)s.")
        )
        return Bulletin("failing", f"{lead % {'time': _moment(outlook.since)}} {hitch_of(publication)}")
    if is_removing:
        return Bulletin("removing", gettext("The pages are being taken offline…"))
    if publication.address_hitch:
        return Bulletin("failing", hitch_of(publication))
    if not outlook.published:
        return Bulletin("starting", gettext("The first pages are being sent…"))
    done = gettext("Published at %(time)s") % {"time": _moment(outlook.published)}
    more = [gettext("some pages are still to follow")] if outlook.left else []
    return Bulletin("published", " · ".join([done, *more]))


def _moment(moment: datetime) -> str:
    local = timezone.localtime(moment)
    time = formatted(local, pgettext("the format of a time of day, in a sentence", "H:i"))
    return time if local.date() == timezone.localdate() else f"{time} ({day_name(local)})"
