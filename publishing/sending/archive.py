"""A whole copy as one ZIP, to unpack on a host by hand."""

import io
import zipfile
from pathlib import Path

from django.utils import timezone

from publishing import copy
from publishing.copy import Options, Subject
from publishing.hosts.base import Hitch, HostTrouble
from publishing.sending.manifest import MANIFEST, Hosted, Manifest, short_digest
from tournaments.runtime.long_work import WorkStep, counted, unreported


def zipped(subject: Subject, options: Options, owner: str) -> bytes:
    """Pack the copy with its manifest, so that sending can later take up the unpacked folder."""
    packed, listed, now = io.BytesIO(), dict[str, Hosted](), timezone.now()
    with zipfile.ZipFile(packed, "w") as archive:

        def add(path: str, content: bytes) -> None:
            member = zipfile.ZipInfo(path, timezone.localtime(now).timetuple()[:6])
            # Unpacked with the default rights, a file could not be read by the web server.
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)

        for file in counted(WorkStep.WRITING, copy.build(subject, options)):
            with unreported():
                add(file.path, content := file.content())
            listed[file.path] = Hosted(file.version, short_digest(content), is_linkable=True)
        online = {path: one.digest for path, one in listed.items()}
        beat = copy.heartbeat(subject, options, online, now, now, is_kept_up=False)
        add(beat.path, beat.content())
        add(MANIFEST, Manifest(owner, subject.name, listed | {beat.path: Hosted()}).packed())
    return packed.getvalue()


def require_our_own(path: Path, owner: str, *, may_replace: bool) -> None:
    """Raise `HostTrouble` if writing there would lose someone's file, or another site's copy."""
    if not path.exists():
        return
    try:
        with zipfile.ZipFile(path) as archive:
            manifest, names = Manifest.unpacked(archive.read(MANIFEST)), set(archive.namelist())
    except (zipfile.BadZipFile, KeyError):
        manifest, names = None, set()
    if not manifest or names - {MANIFEST, *manifest.files}:
        raise HostTrouble(Hitch.FOREIGN_FILE, path.name)
    if manifest.owner != owner and not may_replace:
        raise HostTrouble(Hitch.OTHER_SITE, manifest.name, manifest.owner)
