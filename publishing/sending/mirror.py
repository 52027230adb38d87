"""Our files on a host, and the only code that changes them.

The manifest is written ahead: it names a file before that is first sent, and forgets a file's version before
that is replaced. So whenever the link is cut, it claims nothing that is untrue.
"""

import posixpath
import time
from collections.abc import Collection, Iterable, Sequence

from publishing.copy import INDEX, CopiedFile
from publishing.hosts.base import PARTIAL, Hitch, Host, HostTrouble
from publishing.hosts.connections import Connections
from publishing.sending.manifest import MANIFEST, Hosted, Manifest, read_manifest, short_digest

# How long another computer may have taken the site over before we notice.
TRUSTED_SECONDS = 60
# From this many files, it is quicker to list their folder than to ask for each.
WORTH_A_LISTING = 5
# A folder's address shows one home page. Beside one of these, ours would hide the club's, or be hidden by it.
OTHER_HOMES = ("index.php", "index.htm", "index.shtml", "default.htm", "default.html", "default.aspx")


class Mirror:
    """It outlives a cut: after `disconnect`, it goes on from what it knows, if the manifest is unchanged."""

    def __init__(
        self,
        connections: Connections,
        owner: str,
        name: str,
        keeper: str = "",
        *,
        was_published: bool = False,
    ) -> None:
        self._was_published = was_published
        self.files: dict[str, Hosted] = {}
        self.changes = 0
        self._connections, self._owner, self._name, self.keeper = connections, owner, name, keeper
        self._manifest: Manifest | None = None
        self._read_at: float | None = None
        self._folders: set[str] = set()
        # These stay in doubt in the manifest, which is then not rewritten each time that they change.
        self._changing: set[str] = set()

    def look(self, replacing: str | None = None) -> None:
        """Read the manifest. Refuse another owner's, unless we are `replacing` that owner."""
        found = read_manifest(self._connections.main)
        if found and found.owner not in (self._owner, replacing):
            raise HostTrouble(Hitch.OTHER_SITE, found.name, found.owner)
        if found != self._manifest:
            self._manifest, self.files, self._folders = found, dict(found.files) if found else {}, set()
        self._read_at = time.monotonic()

    def check(self, replacing: str | None = None, *, within: float = TRUSTED_SECONDS) -> None:
        """Make sure that the site is still ours, unless that was done lately, or take it over."""
        if self._read_at is None or time.monotonic() - self._read_at >= within:
            is_expected = self._was_published or self._manifest
            self.look(replacing)
            if is_expected and not self._manifest:
                raise HostTrouble(Hitch.SITE_GONE)
            if self._manifest and self._manifest.owner != self._owner:
                self._write(self.files)

    def disconnect(self) -> None:
        self._connections.close()
        self._read_at, self._folders = None, set()

    def has(self, file: CopiedFile) -> bool:
        """Whether the host has these bytes. The file is drawn only if its version is new."""
        known = self.files.get(file.path, Hosted())
        if known.digest and known.version != file.version and known.digest == short_digest(file.content()):
            known = self.files[file.path] = known._replace(version=file.version)
        return known.version == file.version

    def is_linkable(self, path: str) -> bool:
        return self.files.get(path, Hosted()).is_linkable

    def make_linkable(self, paths: Iterable[str]) -> None:
        self.files |= {path: self.files[path]._replace(is_linkable=True) for path in paths}

    def claim(self, paths: Collection[str], changing: Iterable[str] = ()) -> None:
        """Put files in the manifest, and those that are `changing` in doubt. Refuse one that is not ours."""
        new = [path for path in paths if path not in self.files]
        self._changing.update(changing)
        listed = self._manifest.files if self._manifest else {}
        if new or any(listed.get(path, Hosted()).digest for path in self._changing):
            self.check(within=TRUSTED_SECONDS / 4)
            new = [path for path in paths if path not in self.files]
            self.require_free(new)
            self._write(self.files | dict.fromkeys(new, Hosted()))
            self.files |= dict.fromkeys(new, Hosted())

    def require_free(self, paths: Iterable[str]) -> None:
        """Refuse if the host already has one of these files, or a home page where ours would go."""
        by_folder: dict[str, list[str]] = {}
        for path in paths:
            by_folder.setdefault(posixpath.dirname(path), []).append(path)
            if path == INDEX:
                by_folder[""] += OTHER_HOMES

        def look(host: Host, folder: str) -> None:
            wanted = by_folder[folder]
            if len(wanted) < WORTH_A_LISTING:
                taken = [path for path in wanted if host.exists(path)]
            else:
                # Some hosts do not tell capitals from small letters.
                names = {name.lower() for name in host.names_in(folder)}
                taken = [path for path in wanted if posixpath.basename(path).lower() in names]
            if taken:
                raise HostTrouble(Hitch.FOREIGN_FILE, min(taken))

        self._connections.each(by_folder, look)

    def send(self, files: Sequence[CopiedFile]) -> None:
        """Send files side by side, in any order."""
        paths = [file.path for file in files]
        self.claim(paths, [path for path in paths if self.files.get(path, Hosted()).digest])
        for folder in sorted(
            _folders_of(path for path in paths if not self.is_linkable(path)) - self._folders
        ):
            self._connections.main.make_folder(folder)
            self._folders.add(folder)

        def put(host: Host, drawn: tuple[CopiedFile, bytes]) -> None:
            file, content = drawn
            known = self.files[file.path] = self.files[file.path].in_doubt
            host.put(file.path, content)
            self.files[file.path] = Hosted(file.version, short_digest(content), known.is_linkable)
            self.changes += 1

        # Drawn in this thread, which has the database's connection.
        self._connections.each([(file, file.content()) for file in files], put)

    def remove(self, paths: Collection[str]) -> None:
        self.files |= {path: self.files[path]._replace(is_linkable=False) for path in paths}
        try:
            self._write(self.files | dict.fromkeys(paths, Hosted()))
        except HostTrouble as trouble:
            # Removing is what frees a full disk. `audit` finds what the manifest then lists in error.
            if trouble.hitch != Hitch.FULL:
                raise

        def remove(host: Host, path: str) -> None:
            known, self.files[path] = self.files[path], Hosted()
            if not known.digest:
                host.remove(path + PARTIAL)
            host.remove(path)
            del self.files[path]
            self.changes += 1

        self._connections.each(paths, remove)
        for folder in sorted(_folders_of(paths) - _folders_of(self.files), reverse=True):
            self._connections.main.remove_folder(folder)
            self._folders.discard(folder)

    def remove_everything(self) -> None:
        """Remove every file of ours, starting with the one by which readers come in."""
        if self._manifest:
            self.remove(sorted(self.files, key=lambda path: path != INDEX))
            self._connections.main.remove(MANIFEST)
            self._manifest = None
        self._connections.main.remove(MANIFEST + PARTIAL)

    def audit(self) -> bool:
        """Forget the files that someone has removed from the host, and tell whether there were any."""
        present: set[str] = set()
        self._connections.each(
            {posixpath.dirname(path) for path in self.files},
            lambda host, folder: present.update(
                [posixpath.join(folder, one) for one in host.names_in(folder)]
            ),
        )
        lost = [path for path, known in self.files.items() if known.digest and path not in present]
        self.files |= dict.fromkeys(lost, Hosted())
        self._folders.clear()
        return bool(lost)

    def save(self, *, is_final: bool = False) -> None:
        """Record what has been sent. A final record also has the files that keep changing during play."""
        if is_final:
            self._changing.clear()
        self.check(within=TRUSTED_SECONDS / 4)
        self._write(self.files)

    def _write(self, files: dict[str, Hosted]) -> None:
        listed = {path: known.in_doubt if path in self._changing else known for path, known in files.items()}
        if (manifest := Manifest(self._owner, self._name, listed, self.keeper)) != self._manifest:
            try:
                self._connections.main.put(MANIFEST, manifest.packed())
            except HostTrouble:
                self._read_at = None
                raise
            self._manifest = manifest


def _folders_of(paths: Iterable[str]) -> set[str]:
    return {path[:end] for path in paths for end, letter in enumerate(path) if letter == "/"}
