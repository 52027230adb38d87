"""Decides whose payments each entrant keeps when a .jarnac file updates a tournament: ours or the file's."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from tournaments.identity.payments import NOTHING
from tournaments.models import Entrant, LogEntry, Member
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import entry_accounts
from tournaments.selectors.state import State
from tournaments.transfer.imports.file_history import FileHistory
from tournaments.transfer.tournament_file import log_values
from tournaments.transfer.tournament_file.tables import FileContents
from tournaments.wording import money


class FilePayments:
    """Make it before the file's rows are written, and call `settle` after."""

    def __init__(self, before: State, contents: FileContents, history: FileHistory) -> None:
        self._accounts = {one.entrant.id: one for one in entry_accounts(before).values()}
        members = Member.objects.filter(entrant__tournament=before.tournament)
        self._people = dict(members.values_list("entrant", "person"))
        self._with_contacts, self._unseen = contents.with_contacts, history.unseen_payments
        # By id, since the logs here name entrants so.
        self._paid_here = {entry.values["entrant"] for entry in self._unseen}
        self._merged_here = {
            entry.values["entrant"] for entry in history.lost if entry.code == LogEvent.ENTRANT_MERGED
        }
        # By number, as in the file. A merge changes the kept entrant's payments too.
        changes = {*log_values.PAYMENTS, LogEvent.ENTRANT_MERGED}
        self._paid_there = {row["values"].get("entrant") for row in history.new if row["code"] in changes}
        self._kept: set[int] = set()

    def choose(self, here: Entrant, filed: Entrant) -> None:
        """Give the file's entrant, unsaved, the payments recorded here if the file has nothing newer."""
        # A merge that the file undoes gives the double's payments back to the double.
        must_yield = filed.number in self._paid_there or here.pk in self._merged_here
        is_ahead = here.pk in self._paid_here or not filed.payments
        if not self._with_contacts or (is_ahead and not must_yield):
            filed.payments = here.payments
            self._kept.add(here.pk)

    def settle(self, after: State) -> tuple[list[str], list[str]]:
        """Describe the sums that the file replaced: those that its laptop may never have seen, then the rest.

        Their lines in the log are marked as overwritten, so the next file does not ask again.
        """
        replaced = [entry.pk for entry in self._unseen if entry.values["entrant"] not in self._kept]
        LogEntry.objects.filter(pk__in=replaced).update(is_overwritten=True)
        losses: list[str] = []
        remarks: list[str] = []
        for is_unseen, sentence in self._changed_sums(after):
            (losses if is_unseen or not self._with_contacts else remarks).append(sentence)
        return losses, remarks

    def _changed_sums(self, after: State) -> Iterator[tuple[bool, str]]:
        """Describe each sum that was replaced, and tell whether this desk had changed it."""
        now = {one.entrant.id: one for one in entry_accounts(after).values()}
        currency = after.tournament.festival.currency
        for pk, merged in self._by_heir(after, now.keys()).items():
            was = sum((self._accounts[one].paid for one in merged), NOTHING)
            paid = now[pk].paid if pk in now else NOTHING
            is_unseen = not self._paid_here.isdisjoint(merged)
            # A sum that grew is only the other desk's takings, unless this desk changed it too.
            if not self._kept.issuperset(merged) and (paid < was or (paid > was and is_unseen)):
                values = {
                    "name": " + ".join(str(self._accounts[one].entrant) for one in merged),
                    "here": money.amount(was, currency),
                    "there": money.amount(paid, currency),
                }
                yield is_unseen, _("%(name)s has paid %(here)s here, and %(there)s in the file.") % values

    def _by_heir(self, after: State, remaining: Collection[int]) -> dict[int, list[int]]:
        """Group the ids of the former entrants under that of the entrant who now holds their payments."""
        merges = after.tournament.log.filter(code=LogEvent.ENTRANT_MERGED).values_list("values", flat=True)
        heirs = {pk: values["entrant"] for values in merges for pk in values["players"]}
        groups = defaultdict(list)
        for pk in self._accounts:
            heir = None if pk in remaining else heirs.get(self._people[pk])
            groups[heir or pk].append(pk)
        return groups
