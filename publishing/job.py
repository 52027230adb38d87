"""Keeps every publication up to date, in the background.

Nothing is queued. Each turn compares the host with the subject as it is now, so no cut loses anything.
"""

import logging
import secrets
import threading
import time
from contextlib import suppress
from functools import cache, partial

from django.db import close_old_connections, connection
from filelock import FileLock, Timeout

from publishing import store
from publishing.checking import connections_to
from publishing.copy import HEARTBEAT_SECONDS, Subject
from publishing.copy.heartbeat import is_in_play
from publishing.hosts.base import SOMEONES_CHOICE, Hitch, HostTrouble
from publishing.sending.mirror import Mirror
from publishing.sending.sender import Sender
from publishing.store import Intent, Outlook, Publication
from publishing.subjects import festival_id_of, mark_of, milestone_of
from tournaments.errors import Refusal
from tournaments.services.writing import JOB, changing_festival

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.25
# While results come in, a heavy page is sent again at most this often.
REST_SECONDS = 300
# How long a courier with nothing to do stays ready, with its pages drawn.
LINGER_SECONDS = 600
FIRST_RETRY, SLOWEST_RETRY = 1, 15
# Hosts ban an address that keeps trying a wrong password. Saving the details tries again at once.
PATIENT_RETRIES = {Hitch.BAD_PASSWORD: 900} | dict.fromkeys(
    (Hitch.INTERNAL, Hitch.FOREIGN_FILE, Hitch.LIST_GONE), 60
)


def is_any_owed() -> bool:
    return any(map(_is_owed, store.publications()))


def run_until_rest() -> None:
    """Give each publication that needs it a thread, so that a slow host holds up no other."""
    couriers: dict[str, threading.Thread] = {}
    # Another server may share the data folder.
    with suppress(Timeout), FileLock(store.folder() / "sending.lock", timeout=5):
        while True:
            couriers = {key: thread for key, thread in couriers.items() if thread.is_alive()}
            try:
                close_old_connections()
                for one in store.publications():
                    if one.key not in couriers and _is_owed(one):
                        couriers[one.key] = threading.Thread(target=Courier(one).run, daemon=True)
                        couriers[one.key].start()
            except Exception as error:
                logger.error("Publishing will be tried again: %r", error)
            if not couriers:
                return
            time.sleep(1)


def _is_owed(publication: Publication) -> bool:
    if publication.intent == Intent.REMOVING:
        return True
    if not (publication.is_live and (subject := publication.subject())):
        return False
    return store.outlook(publication.key).mark != mark_of(publication, subject) or is_in_play(subject)


def _switch_off(publication: Publication) -> Publication | None:
    return store.amend(publication, intent=Intent.OFF, owner="", replacing=None)


def _renew_qr_codes(subject: Subject) -> None:
    with suppress(Refusal), changing_festival(JOB, festival_id_of(subject), None) as change:
        change.touch()


class Courier:
    """Serves one publication, until the organiser changes it or it has long been at rest."""

    def __init__(self, publication: Publication) -> None:
        self._publication = publication
        owner = store.owner_of(publication.key)
        self._mirror = Mirror(
            connections_to(publication.destination),
            owner,
            publication.name,
            publication.keeper,
            was_published=bool(store.outlook(publication.key).published_at),
        )
        self._sender = Sender(self._mirror, publication.options, rest_seconds=REST_SECONDS)
        self._mark, self._milestone = "", object()
        self._is_resting, self._failures = False, 0
        self._reached_at = self._next_try = time.monotonic()

    def run(self) -> None:
        try:
            while (
                self._is_wanted()
                and time.monotonic() - max(self._reached_at, self._next_try) < LINGER_SECONDS
            ):
                close_old_connections()
                if time.monotonic() < self._next_try or not self.turn():
                    time.sleep(PAUSE_SECONDS)
        finally:
            self._mirror.disconnect()
            connection.close()

    def turn(self) -> bool:
        """Do the next piece of work, and tell whether there is more to do at once. A failure is noted."""
        try:
            is_busy = self._remove() if self._publication.intent == Intent.REMOVING else self._send()
        except HostTrouble as trouble:
            self._fail(trouble)
        except Exception:
            logger.exception("Publishing failed, and will be tried again.")
            self._fail(HostTrouble(Hitch.INTERNAL))
        else:
            return is_busy
        return False

    def _is_wanted(self) -> bool:
        one = self._publication
        return store.publication(one.key) == one and (one.is_live or one.intent == Intent.REMOVING)

    def _send(self) -> bool:
        if not (subject := self._publication.subject()):
            return False
        if subject.name != self._publication.name:
            # The manifest bears it, and it may have named someone now anonymised. A new courier takes over.
            store.amend(self._publication, name=subject.name)
            return False
        mark, before = mark_of(self._publication, subject), store.outlook(self._publication.key)
        is_due = time.monotonic() - self._reached_at >= HEARTBEAT_SECONDS
        is_beating = is_due and is_in_play(subject)
        if mark == self._mark and self._is_resting and not (is_beating or (is_due and before.left)):
            return False
        if mark != self._mark:
            if (milestone := milestone_of(subject)) != self._milestone:
                self._sender.hurry()
            self._files = self._sender.listed(subject)
            self._outline = cache(partial(self._sender.listed, subject, is_outline=True))
            self._mark, self._milestone = mark, milestone
        # A restore holds everything before it replaces a row, so what was just read is from before it.
        if not self._is_wanted():
            return False
        self._take_over()
        changes = self._mirror.changes
        headway = self._sender.step(
            subject, self._files, self._outline, partial(self._note_published, subject)
        )
        if self._mirror.changes == changes:
            self._sender.announce(subject, even_unchanged=is_beating)
        if headway.is_resting and not (headway.left or is_in_play(subject)):
            self._mirror.save(is_final=True)
        self._is_resting, self._failures, self._reached_at = headway.is_resting, 0, time.monotonic()
        self._note(Outlook(time.time(), "" if headway.left else mark, headway.left))
        return not headway.is_resting

    def _take_over(self) -> None:
        self._mirror.check(self._publication.replacing)
        if self._publication.replacing is not None:
            # If the replaced site is one of this desk's, have its courier look, and so learn of it.
            for other in store.publications():
                if other.is_live and other.owner == self._publication.replacing != self._publication.owner:
                    store.amend(other, attempt=secrets.token_hex(4))
            # The consent is spent, or two laptops could take the site from each other for ever.
            self._publication = store.amend(self._publication, replacing=None) or self._publication

    def _note_published(self, subject: Subject) -> None:
        """Note that the urgent pages are online. The first time, the projectors' QR codes must change."""
        before = store.outlook(self._publication.key)
        self._note(Outlook(time.time(), left=max(before.left, 1)))
        if not before.published_at:
            _renew_qr_codes(subject)

    def _remove(self) -> bool:
        one = self._publication
        try:
            self._mirror.look(one.replacing or one.owner)
        except HostTrouble as trouble:
            # Another computer has taken the site over, so nothing there is ours any more.
            if trouble.hitch != Hitch.OTHER_SITE:
                raise
        else:
            self._mirror.remove_everything()
        self._note(Outlook())
        if _switch_off(one) and not one.subject():
            store.forget(one.key)
        return False

    def _fail(self, trouble: HostTrouble) -> None:
        self._mirror.disconnect()
        self._is_resting, self._failures = False, self._failures + 1
        pause = min(FIRST_RETRY * 2 ** min(self._failures - 1, 8), SLOWEST_RETRY)
        self._next_try = time.monotonic() + PATIENT_RETRIES.get(trouble.hitch, pause)
        # Most often a connection that the host had dropped, and the next try succeeds.
        if trouble.hitch != Hitch.CUT or self._failures > 1:
            before = store.outlook(self._publication.key)
            with suppress(OSError):
                self._note(before.troubled_by(trouble))
                if trouble.hitch in SOMEONES_CHOICE:
                    self._give_way()

    def _give_way(self) -> None:
        """Stop until the organiser asks again, or these pages would come back unasked to an empty folder."""
        one = self._publication
        if _switch_off(one) and (subject := one.subject()):
            _renew_qr_codes(subject)

    def _note(self, outlook: Outlook) -> None:
        with store.locked():
            if store.publication(self._publication.key) == self._publication:
                store.save_outlook(self._publication.key, outlook)
