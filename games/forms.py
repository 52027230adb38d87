"""The form in which a sheet is typed: totals, boards or, at the desk, a whole sheet in the notation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.display import LINES, is_on, off_the_boards
from games.engine import SIDES, End, Report, Row, Sheet, Side, Unreadable
from games.engine.fields import read_word
from games.engine.notation import MAX_BYTES
from games.messages import Names, describe, describe_at_line
from games.refereeing import RuleBook

HIGHEST_SCORE = 999
ENDS = [
    (End.COMPLETE.value, _("A board was filled")),
    (End.TIME.value, _("Time ran out")),
    (End.BLOCKED.value, _("Nobody could play")),
]
# A phone's keyboard would otherwise "correct" the very words that are to be checked.
AS_TYPED = {
    "autocomplete": "off",
    "autocorrect": "off",
    "autocapitalize": "characters",
    "spellcheck": "false",
}


def score_field(label: Any, *, required: bool = False) -> forms.IntegerField:
    problem = _("A score is a whole number from 0 to 999.")
    return forms.IntegerField(
        label=label,
        required=required,
        min_value=0,
        max_value=HIGHEST_SCORE,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value", "required"), problem),
        widget=forms.TextInput({"class": "score", "inputmode": "numeric", "autocomplete": "off"}),
    )


@dataclass(frozen=True)
class TypedRow:
    number: int
    word: forms.BoundField
    stolen: forms.BoundField
    points: int | None
    remarks: list[tuple[bool, str]]


@dataclass(frozen=True)
class TypedBoard:
    side: Side
    name: str
    rows: list[TypedRow]
    rack: forms.BoundField
    total: int | None


class SheetForm(forms.Form):
    """Once cleaned, `sheet` and `report` hold as much as could be read, so that a preview can show it."""

    first_score = score_field("")
    second_score = score_field("")
    end = forms.ChoiceField(label=_("How the game ended"), choices=ENDS, required=False)

    def __init__(self, *args: Any, names: Names, book: RuleBook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names, self.book = names, book
        self.sheet: Sheet | None = None
        self.report = Report()
        self._rows: dict[Side, dict[int, Row]] = {side: {} for side in SIDES}
        for side, score in zip(SIDES, ("first_score", "second_score"), strict=True):
            self.fields[score].label = names[side]
            self._add_board(side)

    def _add_board(self, side: Side) -> None:
        for number in range(1, LINES + 1):
            place = {"name": self.names[side], "number": number}
            typing = AS_TYPED | {"aria-label": _("%(name)s, line %(number)s") % place}
            ticking = {"aria-label": _("%(name)s, line %(number)s: stolen") % place, "tabindex": "-1"}
            self.fields[f"{side}{number}"] = forms.CharField(
                required=False, max_length=100, widget=forms.TextInput(typing)
            )
            self.fields[f"{side}{number}_stolen"] = forms.BooleanField(
                required=False, widget=forms.CheckboxInput(ticking)
            )
        self.fields[f"{side}_rack"] = forms.CharField(
            label=_("Leftover letters, if known"),
            required=False,
            max_length=300,
            widget=forms.TextInput(AS_TYPED),
        )

    @classmethod
    def values_of(cls, sheet: Sheet) -> dict[str, Any]:
        values: dict[str, Any] = dict(zip(("first_score", "second_score"), sheet.score or (), strict=False))
        for side, board in sheet.boards.items():
            for number, row in enumerate(board, 1):
                values |= {f"{side}{number}": " > ".join(row.words), f"{side}{number}_stolen": row.stolen}
        return (
            values | {f"{side}_rack": rack or "-" for side, rack in sheet.racks.items()} | {"end": sheet.end}
        )

    def clean(self) -> None:
        first, second = self.cleaned_data.get("first_score"), self.cleaned_data.get("second_score")
        sheet = self.read_words()
        if first is not None and second is not None:
            sheet = replace(sheet, score=(first, second))
        elif (first, second) != (None, None) and not self.errors:
            self.add_error("first_score" if first is None else "second_score", _("Give both totals."))
        if sheet.score or sheet.boards or sheet.moves:
            self.report = engine.check(sheet, self.book.rules, self.book.lexicon)
            self.sheet = replace(sheet, score=sheet.score or self.report.scores)
        if not (self.errors or (self.sheet and self.sheet.score)):
            self.add_error(None, _("Give the two totals, or the words of both boards."))

    def read_words(self) -> Sheet:
        racks: dict[Side, str] = {}
        for side in SIDES:
            for number in range(1, LINES + 1):
                if row := self._read(f"{side}{number}", engine.read_row):
                    stolen = row.stolen or self.cleaned_data[f"{side}{number}_stolen"]
                    self._rows[side][number] = replace(row, stolen=stolen)
            if (rack := self._read(f"{side}_rack", engine.read_letters)) is not None:
                racks[side] = rack
        boards = {side: tuple(rows.values()) for side, rows in self._rows.items()}
        end = End(self.cleaned_data.get("end") or End.COMPLETE)
        return Sheet(end=end, boards=boards if any(boards.values()) else {}, racks=racks)

    def _read(self, name: str, read: Any) -> Any:
        try:
            return read(text) if (text := self.cleaned_data.get(name)) else None
        except Unreadable as error:
            self.add_error(name, describe(error.finding))
            return None

    @property
    def has_typed_rows(self) -> bool:
        return any(self._rows.values())

    @cached_property
    def boards(self) -> list[TypedBoard]:
        self.is_valid()
        boards = []
        for side in SIDES:
            rows = list(self._typed_rows(side))
            total = sum(row.points or 0 for row in rows) if self._rows[side] else None
            boards.append(TypedBoard(side, self.names[side], rows, self[f"{side}_rack"], total))
        return boards

    def _typed_rows(self, side: Side) -> Iterator[TypedRow]:
        for number in range(1, LINES + 1):
            word, row = self[f"{side}{number}"], self._rows[side].get(number)
            remarks = [(True, str(error)) for error in word.errors]
            found = [finding for finding in self.report.findings if row and is_on(finding, side, row)]
            remarks += [(finding.is_error, describe(finding, self.names)) for finding in found]
            points = engine.word_points(row.word, self.book.rules, self.book.lexicon) if row else None
            yield TypedRow(number, word, self[f"{side}{number}_stolen"], points, remarks)

    @property
    def other_findings(self) -> list[tuple[bool, str]]:
        findings = self.report.findings
        rest = off_the_boards(self.report, findings) if self.has_typed_rows else findings
        return [(finding.is_error, describe_at_line(finding, self.names)) for finding in rest]


class DeskSheetForm(SheetForm):
    notation = forms.CharField(
        label=_("The whole sheet, as text"),
        help_text=_(
            "A is the player on the left. For example: “A play TRACE”, “A pass”, “B jarnac TRACE > CARTES”."
        ),
        required=False,
        strip=False,
        max_length=MAX_BYTES,
        widget=forms.Textarea(
            {"class": "notation", "rows": 8, "spellcheck": "false", "placeholder": "moves:"}
        ),
    )
    file = forms.FileField(label=_("Or a text file"), required=False)

    @classmethod
    def values_of(cls, sheet: Sheet) -> dict[str, Any]:
        if not sheet.moves and all(len(board) <= LINES for board in sheet.boards.values()):
            return super().values_of(sheet)
        totals = super().values_of(Sheet(score=sheet.score, end=sheet.end))
        return totals | {"notation": engine.write_sheet(replace(sheet, score=None))}

    def read_words(self) -> Sheet:
        typed, file = super().read_words(), self.cleaned_data.get("file")
        text = file.read(MAX_BYTES + 1) if file else self.cleaned_data.get("notation", "").rstrip()
        if not text:
            return typed
        if typed.boards:
            self.add_error("notation", _("Give the words once: in the boards above, or here."))
        try:
            sheet = engine.read_sheet(text)
        except Unreadable as error:
            self.add_error("file" if file else "notation", describe_at_line(error.finding))
            return typed
        return sheet if typed.end == End.COMPLETE else replace(sheet, end=typed.end)


class JudgeForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=30, widget=forms.TextInput(AS_TYPED))
    base = forms.CharField(
        label=_("The word that it grows from, if any"),
        required=False,
        max_length=30,
        widget=forms.TextInput(AS_TYPED),
    )

    def clean(self) -> None:
        for name in ("word", "base"):
            try:
                if text := self.cleaned_data.get(name):
                    self.cleaned_data[name] = read_word(text)
            except Unreadable as error:
                self.add_error(name, describe(error.finding))

    def objections(self, book: RuleBook) -> list[str]:
        """Why the word is not allowed, with no hint of another word."""
        word, base = self.cleaned_data["word"], self.cleaned_data["base"] or None
        found = engine.judge(word, base, book.rules, book.lexicon)
        return [describe(one) for one in found]
