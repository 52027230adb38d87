"""The rows of an entry list, each with what importing it would do."""

from dataclasses import dataclass, field
from enum import StrEnum
from zlib import crc32

from django.utils.translation import gettext_lazy as _

from tournaments.identity import Comparison
from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.models import Application, Person
from tournaments.services.entrants.corrections import corrected, described, differences, money_differences
from tournaments.services.entrants.entry_matching import entrant_key
from tournaments.services.people.questions import PersonQuestion
from tournaments.wording.match_words import reasons

# What the organiser may choose for a row, besides "entrant:NUMBER". `AS_WELL` enters someone who is in
# another tournament.
AS_NEW, LEAVE_OUT, AS_WELL = "new", "out", "as-well"
# In place of "entrant", for a team of which the row has a lookalike: it is the same player, or someone else.
SAME_PLAYER, NEW_PARTNER = "same", "partner"
# With the id of an application, for a row that is someone who waits or has signed up.
WAITING = "waiting"


class RowFate(StrEnum):
    NEW = "new"
    WAITS = "waits"
    SAME = "same"
    DIFFERS = "differs"
    CORRECTS = "corrects"
    ALREADY_WAITING = "already-waiting"
    MOVES_TO_WAITING = "moves-to-waiting"
    LEAVES = "leaves"
    WITHDRAWS = "withdraws"
    CANCELLED = "cancelled"
    REPEATED = "repeated"
    LEFT_OUT = "left-out"
    REPLACED = "replaced"
    MOVES = "moves"
    STAYS = "stays"
    UNSURE = "unsure"
    TWICE = "twice"


# The fates of an entrant who gives up their place.
GOING = RowFate.LEAVES, RowFate.WITHDRAWS, RowFate.MOVES_TO_WAITING
FATES = {
    RowFate.NEW: _("New"),
    RowFate.WAITS: _("Goes on the waiting list"),
    RowFate.SAME: _("Already entered"),
    RowFate.DIFFERS: _("Entered, with other details than the file’s"),
    RowFate.CORRECTS: _("Corrects %(other)s"),
    RowFate.ALREADY_WAITING: _("Already waiting, or signed up"),
    RowFate.LEAVES: _("Cancelled: %(other)s leaves the list"),
    RowFate.MOVES_TO_WAITING: _("%(other)s moves to the waiting list"),
    RowFate.WITHDRAWS: _("Cancelled: %(other)s is withdrawn, and what they paid stays in the totals"),
    RowFate.CANCELLED: _("Cancelled: not entered"),
    RowFate.REPEATED: _("Repeats an earlier row"),
    RowFate.LEFT_OUT: _("Left out"),
    RowFate.REPLACED: _("Left out: was replaced by %(other)s"),
    RowFate.MOVES: _("Moves here from “%(tournament)s”"),
    RowFate.STAYS: _("Stays in “%(tournament)s”"),
    RowFate.UNSURE: _("May be %(other)s, or someone else"),
    RowFate.TWICE: _("%(player)s would play twice: in “%(name)s”, and in “%(other)s”"),
}


@dataclass
class ListedEntrant:
    """A row of an entry list, and what importing it would do.

    `known` is the existing entrant that the row is. `rivals` are entrants that it might be, for the reasons
    in `match`. `person` is set if the row corrects an entrant into someone known from another tournament.
    """

    index: int
    entrant: NewEntrant
    choice: str = ""
    fate: RowFate = RowFate.NEW
    known: NewEntrant | None = None
    rivals: list[NewEntrant] = field(default_factory=list)
    match: Comparison | None = None
    person: Person | None = None
    # The numbers of the teams, among `known` and `rivals`, in which the row has a player's lookalike.
    alike_in: set[int | None] = field(default_factory=set)
    seated_twice: str = ""
    # The differences from the site that the import leaves as they are, each with why.
    unapplied: list[str] = field(default_factory=list)
    # What follows from the row without being in it, such as the category of a new birth year.
    effects: list[str] = field(default_factory=list)
    application: Application | None = None
    # The application's present details, which the row may correct.
    waited: NewEntrant | None = None
    # The applications that the row may be, by the choice that says so.
    may_be: dict[str, Application] = field(default_factory=dict)
    # Further sign-ups of someone whose row is cancelled, which go too.
    spares: list[Application] = field(default_factory=list)
    was_taken_off: bool = False
    # The file's own row, if `entrant` has a substitute in place of one of its players.
    as_written: NewEntrant | None = None
    # The number of other tournaments in which a corrected name will show.
    renamed_in: int = 0
    currency: str = ""
    # For a new row, the id of each player who is a known person. Once it is entered, its number.
    people: list[int | None] = field(default_factory=list)
    given_number: int = 0
    # In a festival: the tournament that they move from or stay in, and their other entries, in words.
    other_event: str = ""
    also: list[str] = field(default_factory=list)

    @property
    def chosen_entrant(self) -> str:
        """The entrant that was chosen for the row, as "entrant:NUMBER", or "" if none was."""
        kind, _colon, number = self.choice.partition(":")
        return f"entrant:{number}" if kind in ("entrant", SAME_PLAYER, NEW_PARTNER) else ""

    @property
    def is_chosen_as_waiting(self) -> bool:
        return self.choice.startswith(f"{WAITING}:")

    @property
    def shown(self) -> NewEntrant:
        return self.as_written or self.entrant

    @property
    def changes(self) -> list[str]:
        if self.fate in (RowFate.NEW, RowFate.WAITS, RowFate.ALREADY_WAITING):
            if self.waited:
                return [
                    *differences(self.waited, self.entrant, self.currency),
                    *self.effects,
                    *self.unapplied,
                ]
            return [
                *money_differences(NewEntrant(()), self.entrant, self.currency),
                *self.effects,
                *self.unapplied,
            ]
        if self.fate in (RowFate.LEAVES, RowFate.WITHDRAWS, RowFate.CANCELLED):
            return [*self.effects, *self.unapplied]
        if self.fate in (RowFate.REPEATED, RowFate.MOVES, RowFate.STAYS):
            return [*self.effects, *self.unapplied]
        if not self.known or self.fate not in (RowFate.CORRECTS, RowFate.DIFFERS, RowFate.MOVES_TO_WAITING):
            return []
        changes = [
            *differences(self.known, corrected(self.known, self.entrant), self.currency),
            *self.effects,
            *self.unapplied,
        ]
        if self.person:
            changes.append(_("Is %(other)s, from another tournament") % {"other": self.person})
        elsewhere = _("Other tournaments in which the name changes too: %(count)s") % {
            "count": self.renamed_in
        }
        return [*changes, elsewhere] if self.renamed_in else changes

    @property
    def overwritten(self) -> set[str]:
        """Give a mark for each change to an entrant or an applicant, to tell whether a preview showed it."""
        changes = {*self.changes} - {*self.unapplied} if self.known or self.waited else set()
        if self.fate in GOING:
            changes.add(self.fate)
        return {f"{self.entrant.row}:{crc32(one.encode(errors='replace')):x}" for one in changes}

    @property
    def cancelled_applications(self) -> list[Application]:
        is_its_own = self.fate in (RowFate.LEAVES, RowFate.WITHDRAWS) and not self.known
        return [self.application, *self.spares] if self.application and is_its_own else self.spares

    @property
    def corrects_an_application(self) -> bool:
        is_waiting = self.fate == RowFate.ALREADY_WAITING
        return bool(is_waiting and self.waited and any(differences(self.waited, self.entrant)))

    @property
    def is_an_unclear_removal(self) -> bool:
        """Whether the row takes a place from one of several namesakes, and does not say which."""
        has_namesakes = any(not player.is_anonymous for one in self.rivals for player in one.players)
        is_unsettled = has_namesakes and not (self.known or self.application or self.choice)
        if self.entrant.status == EntryStatus.WAITING:
            return is_unsettled and self.fate in (RowFate.UNSURE, RowFate.LEFT_OUT)
        return is_unsettled and self.entrant.status == EntryStatus.CANCELLED

    @property
    def is_doubtful(self) -> bool:
        if self.is_an_unclear_removal or self.fate == RowFate.STAYS:
            return True
        has_rival = self.fate in (RowFate.NEW, RowFate.WAITS) and bool(self.rivals or self.was_taken_off)
        loses_a_payment = self.fate == RowFate.REPEATED and bool(self.unapplied)
        is_undecided = self.fate in (RowFate.UNSURE, RowFate.TWICE)
        is_replaced = self.fate == RowFate.REPLACED
        return not self.choice and (has_rival or loses_a_payment or is_undecided or is_replaced)

    @property
    def remark(self) -> str:
        return f"{self._remark} · {reasons(self.match)}" if self.match and self.is_doubtful else self._remark

    @property
    def _remark(self) -> str:
        others = [described(one) for one in ([self.known] if self.known else self.rivals)]
        values = {"other": " / ".join(others) or self.entrant.name, "tournament": self.other_event}
        if self.fate == RowFate.TWICE:
            values = {"player": self.seated_twice, "name": self.entrant.name, "other": self.rivals[0].name}
        if self.is_an_unclear_removal:
            sentence = _(
                "Not applied, since this row may be %(other)s. Add a birth year, a club or a licence to it."
            )
            return str(sentence % values)
        if self.corrects_an_application and self.waited:
            return str(
                _("Corrects %(other)s, who waits or has signed up") % {"other": described(self.waited)}
            )
        if self.fate == RowFate.NEW and self.application:
            return str(_("Was waiting or signed up, and is now entered"))
        if self.fate == RowFate.NEW and self.was_taken_off:
            return str(_("New again: was taken off this list, or replaced"))
        if self.is_doubtful and self.rivals and self.fate in (RowFate.NEW, RowFate.WAITS):
            if self.fate == RowFate.WAITS:
                return str(_("Goes on the waiting list, but may be a duplicate of %(other)s") % values)
            if entrant_key(self.rivals[0]) == entrant_key(self.entrant):
                return str(_("New, with the same name as %(other)s") % values)
            return str(_("New, but may be a duplicate of %(other)s") % values)
        return str(FATES[self.fate] % values)


@dataclass
class EntryPlan:
    lines: list[ListedEntrant]
    # The entrants whom the file lacks. It is empty if the file names no present entrant, and so only adds.
    missing: list[NewEntrant]
    # Questions about the new rows, whose players other tournaments may know.
    questions: list[PersonQuestion]

    @property
    def undecided(self) -> list[ListedEntrant]:
        return self.with_fate(RowFate.UNSURE, RowFate.TWICE)

    @property
    def overwritten(self) -> set[str]:
        return {mark for line in self.lines for mark in line.overwritten}

    def with_fate(self, *fates: RowFate) -> list[ListedEntrant]:
        return [line for line in self.lines if line.fate in fates]

    @property
    def summary(self) -> str:
        counts = {fate.name.lower(): len(self.with_fate(fate)) for fate in RowFate}
        counts["known"] = counts["same"] + counts["repeated"]
        counts["corrects"] += sum(line.corrects_an_application for line in self.lines)
        counts["waits"] += counts["moves_to_waiting"]
        counts["partly"] = sum(bool(one.unapplied) for one in self.with_fate(RowFate.CORRECTS))
        sentences = [
            _("New entrants: %(new)s. Already entered: %(known)s."),
            counts["corrects"] and _("Corrected: %(corrects)s."),
            counts["moves"] and _("Moved here: %(moves)s."),
            counts["stays"] and _("Left in another tournament: %(stays)s."),
            counts["differs"] and _("Left as they are, though the file differs: %(differs)s."),
            counts["partly"] and _("Corrected only in part: %(partly)s."),
            counts["replaced"] and _("Left out, since a substitute has their place: %(replaced)s."),
            counts["waits"] and _("Put on the waiting list: %(waits)s."),
            counts["leaves"] and _("Cancelled, and taken off the list: %(leaves)s."),
            counts["withdraws"] and _("Cancelled after paying, and withdrawn: %(withdraws)s."),
        ]
        return " ".join(str(sentence) % counts for sentence in sentences if sentence)
