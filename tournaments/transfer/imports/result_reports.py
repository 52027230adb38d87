"""What an import of results did, or would do, row by row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from tournaments.identity import Agreement, club_key, compare_clubs
from tournaments.identity.likeness import category_key
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.transfer.imports.result_spellings import names_key
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.wording import labels
from tournaments.wording.log_lines import LOGGED_FIELDS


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
    """A name as a row has `written` it, and the entrant that it was taken for."""

    written: str
    entrant: RosterEntrant
    is_new: bool
    is_by_number_alone: bool
    # The row names one of the entrant's players, and its game counts for another.
    names_another_player: bool = False

    def in_round(self, number: int, *, is_replaced: bool) -> "TakenFor":
        """Return this with the entrant's line-up of that round.

        `is_replaced` says the file replaces the name later.
        """
        seated, written = self.entrant.in_round(number), names_key(self.written)
        line_ups = (self.entrant.in_round(one.first_round).name for one in self.entrant.members)
        is_another = written != names_key(seated.name) and (
            is_replaced or written in map(names_key, line_ups)
        )
        return self._replace(entrant=seated, names_another_player=is_another)

    @property
    def is_written_otherwise(self) -> bool:
        return self.written not in (self.entrant.name, str(self.entrant))


def other_details(entered: Mapping[NamedEntrant, RosterEntrant]) -> list[str]:
    """Say where the file gives an entrant another club, category or rating."""
    changes = dict.fromkeys(
        f"{entrant.name} · {LOGGED_FIELDS[field].verbose_name} · "
        f"{getattr(entrant, field) or '–'} → {getattr(side, field)}"
        for side, entrant in entered.items()
        for field in _differing(side, entrant)
    )
    sentence = _("Not applied, since results change no entrant’s details: %(changes)s.")
    return [sentence % {"changes": " ; ".join(changes)}] if changes else []


def _differing(side: NamedEntrant, entrant: RosterEntrant) -> Iterator[str]:
    if club_key(side.club) and compare_clubs(side.club, entrant.club) != Agreement.SAME:
        yield "club"
    if side.category and category_key(side.category) != category_key(entrant.category):
        yield "category"
    if side.rating not in (None, entrant.rating):
        yield "rating"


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
            "new_entrants": len({side.entrant.number for side in self._sides if side.is_new}),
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
        rounds: dict[tuple[str, str], list[str]] = defaultdict(list)
        for line in self.lines:
            for side in line.sides:
                if side.names_another_player and line.effect != RowEffect.KNOWN:
                    rounds[side.written, side.entrant.name].append(str(line.row.round))
        sentence = _(
            "The file has %(written)s where this tournament has %(seated)s, for whom those games count. "
            "Rounds: %(rounds)s."
        )
        for (written, seated), numbers in rounds.items():
            warnings.append(sentence % {"written": written, "seated": seated, "rounds": ", ".join(numbers)})
        return warnings

    @property
    def _sides(self) -> list[TakenFor]:
        return [side for line in self.lines for side in line.sides]
