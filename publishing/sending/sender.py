"""Decides what to send next: the most urgent pages first, each after the new files that it leads to."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils import timezone

from publishing import copy
from publishing.copy import HEARTBEAT, INDEX, CopiedFile, Options, Subject, Urgency
from publishing.sending.mirror import Mirror
from tournaments.runtime.long_work import WorkStep, begin

# The most files that are sent before looking for a newer state.
HANDFUL = 8
# If the urgent pages would wait for more new files than this, their outlines go first, which link to none.
MOST_WAITED_FOR = 16
RECORDED_EVERY = 100
URGENT = Urgency.PAIRINGS, Urgency.STANDINGS

Files = dict[str, CopiedFile]


@dataclass(frozen=True)
class Headway:
    """Where a step has left the host. `left` counts the files to send or remove, those that rest included."""

    left: int
    is_resting: bool


class Sender:
    def __init__(self, mirror: Mirror, options: Options, *, rest_seconds: float = 0) -> None:
        """A heavy file is sent again only once it has rested for `rest_seconds`, or after `hurry`."""
        self._mirror, self._options, self._rest_seconds = mirror, options, rest_seconds
        self._sent_at: dict[str, float] = {}
        self._links: dict[str, tuple[str, frozenset[str]]] = {}
        self._changed_at, self._announced, self._recorded = timezone.now(), 0, 0
        self._is_audited = False

    def hurry(self) -> None:
        self._sent_at.clear()

    def finish(self, subject: Subject) -> None:
        """Bring the host up to date with the subject as it is now."""
        files = self.listed(subject)
        while True:
            self._claim(subject, files, [])
            headway = self._send_the_rest(subject, files, files, RECORDED_EVERY, self._mirror.changes)
            if not headway.left:
                break
            begin(WorkStep.SENDING, len(files) - headway.left, len(files))
        self._mirror.save(is_final=True)

    def listed(self, subject: Subject, *, is_outline: bool = False) -> Files:
        return {file.path: file for file in copy.build(subject, self._options, is_outline=is_outline)}

    def step(
        self, subject: Subject, files: Files, outline: Callable[[], Files], on_urgent: Callable[[], None]
    ) -> Headway:
        """Send the urgent pages, call `on_urgent`, then send a handful of the rest."""
        urgent = _urgent(files)
        waited_for = list(islice(self._unsent(self._behind(urgent), files), MOST_WAITED_FOR + 1))
        is_outlined = len(waited_for) > MOST_WAITED_FOR
        shown, changes = outline() if is_outlined else files, self._mirror.changes
        changing = [HEARTBEAT, *(file.path for file in _urgent(shown) if file.path.endswith(".html"))]
        if not is_outlined:
            self._send_those_that_need_no_new_file(subject, urgent, files, changing)
        self._claim(subject, files | shown, changing)
        for urgency in URGENT:
            self._bring(self._behind([one for one in shown.values() if one.urgency == urgency]), shown)
            self.announce(subject)
        on_urgent()
        return self._send_the_rest(subject, files, shown, HANDFUL, changes)

    def _claim(self, subject: Subject, files: Files, changing: list[str]) -> None:
        self._mirror.claim([HEARTBEAT, *files], changing)
        if not self._mirror.is_linkable(HEARTBEAT):
            # Every page frames it.
            self.announce(subject)

    def _send_the_rest(
        self, subject: Subject, files: Files, shown: Files, most: int, changes: int
    ) -> Headway:
        """Send `most` files or so, or else tidy up. `changes` is the mirror's count before this step."""
        obsolete = self._mirror.files.keys() - {HEARTBEAT, *files, *shown}
        # What must be removed is still linked to by heavy pages, so they may not rest.
        due = self._behind(_urgent(files)) or list(islice(self._due(files, may_rest=not obsolete), most))
        self._bring(due, files, most)
        if not due and obsolete:
            self._mirror.remove(obsolete)
        if not due and not self._is_audited:
            self._is_audited = True
            due = list(files.values()) if self._mirror.audit() else []
        # The record can wait for a step with nothing to send, since a newer result may be waiting now.
        is_resting = not due and self._mirror.changes == changes
        if is_resting or self._mirror.changes - self._recorded >= RECORDED_EVERY:
            self.announce(subject)
            self._mirror.save()
            self._recorded = self._mirror.changes
        left = sum(not self._seems_done(file) for file in files.values())
        return Headway(max(left, not is_resting), is_resting)

    def announce(self, subject: Subject, *, even_unchanged: bool = False) -> None:
        """Send the heartbeat, by which open pages learn that something has changed."""
        is_changed = self._mirror.changes != self._announced
        if is_changed or even_unchanged or not self._mirror.files[HEARTBEAT].digest:
            self._changed_at = timezone.now() if is_changed else self._changed_at
            online = {path: known.digest for path, known in self._mirror.files.items()}
            times, is_kept_up = (self._changed_at, timezone.now()), bool(self._mirror.keeper)
            self._mirror.send([copy.heartbeat(subject, self._options, online, *times, is_kept_up=is_kept_up)])
            self._announced = self._mirror.changes
        self._mirror.make_linkable([HEARTBEAT])

    def _send_those_that_need_no_new_file(
        self, subject: Subject, urgent: Sequence[CopiedFile], files: Files, changing: list[str]
    ) -> None:
        """Let the standings pass the pairings, which wait for the page of each game that has just ended."""
        if ready := [one for one in self._behind(urgent) if not any(self._unlinkable([one], files))]:
            self._mirror.claim([], changing)
            self._mirror.send(ready)
            self.announce(subject)

    def _bring(self, wanted: Sequence[CopiedFile], files: Files, most: int | None = None) -> None:
        """Send the new files that these lead to, or `most` of them, and once they are all there, these."""
        unsent = list(islice(self._unsent(wanted, files), most and most + 1))
        self._mirror.send(unsent[:most])
        if most and len(unsent) > most:
            return
        reached = list(self._unlinkable(wanted, files))
        self._mirror.make_linkable(file.path for file in reached if self._mirror.has(file))
        last = {file.path: file for file in (*wanted, *reached) if not self._mirror.has(file)}
        self._mirror.send(list(last.values()))
        self._mirror.make_linkable(last)
        self._sent_at |= dict.fromkeys(last, time.monotonic())

    def _unsent(self, wanted: Sequence[CopiedFile], files: Files) -> Iterator[CopiedFile]:
        """Yield the new files to send first. The index is not one, since readers come to it by no link."""
        reached = self._unlinkable(wanted, files)
        return (file for file in reached if file.path != INDEX and not self._mirror.has(file))

    def _unlinkable(self, wanted: Sequence[CopiedFile], files: Files) -> Iterator[CopiedFile]:
        """Yield those of the files, and of all that they lead to, which no page may link to yet."""
        waiting, seen = list(wanted), {file.path for file in wanted}
        for file in waiting:
            if not self._mirror.is_linkable(file.path):
                yield file
            for path in sorted(self._links_of(file) - seen):
                seen.add(path)
                if path in files and not self._mirror.is_linkable(path):
                    waiting.append(files[path])

    def _links_of(self, file: CopiedFile) -> frozenset[str]:
        if self._links.get(file.path, ("",))[0] != file.version:
            self._links[file.path] = file.version, file.links_to
        return self._links[file.path][1]

    def _behind(self, files: Sequence[CopiedFile]) -> list[CopiedFile]:
        return [one for one in files if not (self._mirror.is_linkable(one.path) and self._mirror.has(one))]

    def _due(self, files: Files, *, may_rest: bool) -> Iterator[CopiedFile]:
        """Yield the files to send, those that have waited longest first."""
        rested = time.monotonic() - self._rest_seconds
        for file in sorted(files.values(), key=lambda one: self._sent_at.get(one.path, float("-inf"))):
            is_resting = may_rest and self._sent_at.get(file.path, rested) > rested
            if not (is_resting and self._mirror.is_linkable(file.path)):
                yield from self._behind([file])

    def _seems_done(self, file: CopiedFile) -> bool:
        known = self._mirror.files.get(file.path)
        return known is not None and known.version == file.version


def _urgent(files: Files) -> list[CopiedFile]:
    return [file for file in files.values() if file.urgency in URGENT]
