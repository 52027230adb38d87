import os
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from games.whole_files import write_whole
from publishing import store
from publishing.copy import Options, Subject
from publishing.forms import ONE_LINE, folder_address
from publishing.hosts.base import Destination, Hitch, HostTrouble, Transport
from publishing.hosts.connections import Connections, connect
from publishing.sending.archive import require_our_own, zipped
from publishing.sending.manifest import Manifest, read_manifest
from publishing.sending.mirror import Mirror
from publishing.sending.sender import Sender
from publishing.wording import hitch_sentence
from seasons.management.arguments import find_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.arguments import find_festival, find_tournament
from tournaments.management.base import ProductCommand

PASSWORD = "JARNAC_PUBLISH_PASSWORD"
WAYS_OUT = {
    Hitch.NEW_KEY: _("If it is, run the command again with --host-key and that key."),
    Hitch.CHANGED_KEY: _("If it is, run the command again with --host-key and that key."),
    Hitch.OTHER_SITE: _("To replace it, add --replace."),
    Hitch.BAD_PASSWORD: _("The password is read from JARNAC_PUBLISH_PASSWORD."),
}


class Command(ProductCommand):
    help = _("Write the players’ site as plain files for a web host, or bring it up to date.")
    only_reads = True

    def add_arguments(self, parser: CommandParser) -> None:
        subject = parser.add_mutually_exclusive_group(required=True)
        subject.add_argument("slug", nargs="?")
        subject.add_argument("--festival", help=gettext("a whole festival, in place of a tournament"))
        subject.add_argument("--season", help=gettext("a season, in place of a tournament"))
        add = parser.add_argument
        add(
            "--to",
            required=True,
            help=gettext("a folder, a .zip, or sftp://user@server/folder, ftps://… or ftp://…"),
        )
        add("--address", default="", help=gettext("the public address, for previews in messages"))
        add("--language", choices=dict(settings.LANGUAGES), help=gettext("by default, the command’s"))
        add("--indexed", action="store_true", help=gettext("let search engines list the pages"))
        add("--host-key", metavar="SHA256:…", help=gettext("accept this key of an SFTP server"))
        add(
            "--plain-ftp",
            action="store_true",
            help=gettext("allow ftp://, which does not protect the password"),
        )
        add("--replace", action="store_true", help=gettext("take over the copy of another event or computer"))
        add("--remove", action="store_true", help=gettext("take the copy offline"))

    def run(self, **options: Any) -> None:
        subject, destination = _subject(options), _destination(options["to"], options["plain_ftp"])
        owner, path = store.owner_of(store.key_of(subject)), Path(destination.folder)
        chosen = Options(
            _address(options["address"]), options["language"] or str(get_language()), options["indexed"]
        )
        try:
            if destination.transport != Transport.FOLDER or path.suffix.lower() != ".zip":
                self._send(subject, chosen, destination, owner, options)
                return
            require_our_own(path, owner, may_replace=options["replace"])
        except HostTrouble as trouble:
            said = f"{hitch_sentence(trouble.hitch, trouble.detail)}\n{WAYS_OUT.get(trouble.hitch, '')}"
            raise Refusal(RefusalCode.BAD_ADDRESS, said.strip()) from None
        if options["remove"]:
            path.unlink(missing_ok=True)
            self.tell(gettext("Nothing is online."))
        else:
            with self.showing_progress():
                write_whole(zipped(subject, chosen, owner), path)
            self.tell(gettext("Written: %(file)s") % {"file": path})

    def _send(
        self, subject: Subject, chosen: Options, destination: Destination, owner: str, options: dict[str, Any]
    ) -> None:
        key = options["host_key"] or store.accepted_key(destination)
        with closing(Connections(lambda: connect(destination, key, as_ssh_does=True))) as connections:
            _leave_to_the_desk(read_manifest(connections.main))
            mirror = Mirror(connections, owner, subject.name)
            try:
                mirror.look()
            except HostTrouble as trouble:
                if trouble.hitch != Hitch.OTHER_SITE or not options["replace"]:
                    raise
                mirror.check(trouble.proof)
            # Only now, so that a mistyped key does not replace the right one.
            if options["host_key"]:
                store.accept_key(destination, options["host_key"])
            if options["remove"]:
                mirror.remove_everything()
                self.tell(gettext("Nothing is online."))
                return
            with self.showing_progress():
                Sender(mirror, chosen).finish(subject)
            self.tell(
                gettext("The copy is up to date. Files sent or removed: %(count)s.")
                % {"count": mirror.changes}
            )


def _leave_to_the_desk(found: Manifest | None) -> None:
    """Refuse a copy that the job serves, since it trusts the host to hold what it last sent."""
    for one in store.publications():
        if found and found.keeper == one.keeper and one.intent != store.Intent.OFF and not one.is_held:
            message = gettext(
                "The desk keeps “%(name)s” up to date at this place. Under “Publish on the club’s website”, "
                "take it offline or leave it there for good."
            )
            raise Refusal(RefusalCode.USED, message % {"name": one.name})


def _subject(options: dict[str, Any]) -> Subject:
    if options["festival"] is not None:
        return find_festival(options["festival"])
    return (
        find_season(options["season"]) if options["season"] is not None else find_tournament(options["slug"])
    )


def _address(typed: str) -> str:
    try:
        return typed and folder_address(typed)
    except ValidationError as error:
        raise Refusal(RefusalCode.BAD_ADDRESS, f"--address: {error.messages[0]}") from error


def _destination(typed: str, allows_plain_ftp: bool) -> Destination:
    """Read a path or an address. As in curl, an FTP folder starts at home, an SFTP one at `/` or `/~/`."""
    if typed and "://" not in typed:
        return Destination(Transport.FOLDER, str(Path(typed).expanduser()))
    try:
        parts = urlsplit(typed)
        transport, port, user, folder = (
            Transport(parts.scheme),
            parts.port,
            unquote(parts.username or ""),
            unquote(parts.path),
        )
        ONE_LINE(user + folder)
        if transport == Transport.FOLDER or not parts.hostname or parts.query or parts.fragment:
            raise ValueError
    except (ValueError, ValidationError):
        message = gettext("Give a folder, a .zip, or an address such as sftp://user@server/folder.")
        raise Refusal(RefusalCode.BAD_ADDRESS, message) from None
    if parts.password is not None:
        message = gettext(
            "A password in the command could be read by others. Put it in JARNAC_PUBLISH_PASSWORD."
        )
        raise Refusal(RefusalCode.BAD_ADDRESS, message)
    if transport == Transport.FTP and not allows_plain_ftp:
        message = gettext(
            "Plain FTP lets anyone on the network read the password. Use ftps://, or add --plain-ftp."
        )
        raise Refusal(RefusalCode.BAD_ADDRESS, message)
    folder = folder.removeprefix("/~/" if transport == Transport.SFTP else "/") or "."
    return Destination(transport, folder, parts.hostname, port, user, os.environ.get(PASSWORD, ""))
