"""What an import of results did, or would do, row by row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from tournaments import labels
from tournaments.selectors.roster import RosterEntrant
from tournaments.spreadsheets.records import ResultRow


class RowEffect(StrEnum):
    NEW = "new"
    FILLED = "filled"
    SEATED = "seated"
    KNOWN = "known"


EFFECT_WORDS = {
    RowEffect.NEW: _("New result"),
    RowEffect.FILLED: _("Result of a game already paired"),
    RowEffect.SEATED: _("Paired, still to play"),
    RowEffect.KNOWN: _("Already there"),
}


class TakenFor(NamedTuple):
    written: str
    entrant: RosterEntrant
    is_new: bool
    is_by_number_alone: bool

    @property
    def is_written_otherwise(self) -> bool:
        return self.written not in (self.entrant.name, str(self.entrant))


class ResultLine(NamedTuple):
    row: ResultRow
    sides: Sequence[TakenFor]
    effect: RowEffect

    @property
    def result(self) -> str:
        return labels.result(self.row.kind, *self.row.scores)

    @property
    def remark(self) -> str:
        return str(EFFECT_WORDS[self.effect])


@dataclass(frozen=True)
class ResultsReport:
    lines: Sequence[ResultLine]
    settings_in_force: str
    settings_remarks: Sequence[str]

    @property
    def summary(self) -> str:
        effects = Counter(line.effect for line in self.lines)
        counts = {
            "added": effects[RowEffect.NEW] + effects[RowEffect.FILLED],
            "skipped": effects[RowEffect.KNOWN],
            "new_entrants": len({side.entrant for side in self._sides if side.is_new}),
        }
        sentence = _("Results added: %(added)s. Already there: %(skipped)s. New entrants: %(new_entrants)s.")
        if not (seated := effects[RowEffect.SEATED]):
            return sentence % counts
        return " ".join([sentence % counts, _("Games still to play: %(count)s.") % {"count": seated}])

    @property
    def warnings(self) -> list[str]:
        warnings = list(self.settings_remarks)
        if doubtful := {side.entrant.number: side.entrant for side in self._sides if side.is_by_number_alone}:
            sentence = _("Only the file’s entrant numbers tell these namesakes apart. Check them: %(names)s.")
            names = (f"{number} = {entrant}" for number, entrant in sorted(doubtful.items()))
            warnings.append(sentence % {"names": ", ".join(names)})
        return warnings

    @property
    def _sides(self) -> list[TakenFor]:
        return [side for line in self.lines for side in line.sides]
