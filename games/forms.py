"""The form in which a sheet is typed: totals, boards or, at the desk, a whole sheet in the notation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games import engine
from games.display import LINES, Remark, is_on
from games.engine import SIDES, End, Finding, Row, Sheet, Side, Unreadable
from games.engine.notation import IN_FRENCH, MAX_BYTES
from games.messages import Names, describe, describe_at_line, describe_in_sheet, describe_omissions
from games.refereeing import HIGHEST_SCORE, Case
from games.rule_book import RuleBook
from games.ruling_words import row_sentence

LONGEST_ROW = 100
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
    remarks: list[Remark]


@dataclass(frozen=True)
class TypedBoard:
    side: Side
    name: str
    rows: list[TypedRow]
    rack: forms.BoundField
    # The tick-box that says the board has no word, while only the other has some.
    empty: forms.BoundField | None
    total: int | None


class SheetForm(forms.Form):
    """The form for a game's two totals and two boards.

    After cleaning, `case` holds as much as could be read, even from an invalid form, so that a page can
    preview it. The case keeps the rulings of `earlier`, the sheet that is being retyped.
    """

    first_score = score_field("")
    second_score = score_field("")
    end = forms.ChoiceField(label=_("How the game ended"), choices=ENDS, required=False)

    def __init__(
        self, *args: Any, names: Names, book: RuleBook, earlier: Case | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.names, self.book, self.earlier = names, book, earlier
        self.case: Case | None = None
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
                required=False, max_length=LONGEST_ROW, widget=forms.TextInput(typing)
            )
            self.fields[f"{side}{number}_stolen"] = forms.BooleanField(
                required=False, widget=forms.CheckboxInput(ticking)
            )
        self.fields[f"{side}_empty"] = forms.BooleanField(label=_("This board has no word"), required=False)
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
            values[f"{side}_empty"] = not board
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
        if lacking := sheet.missing_board:
            message = _(
                "The board of %(name)s is missing. Type both boards or neither. If it really has no word, "
                "tick the box under it."
            )
            self.add_error(None, message % {"name": self.names[lacking]})
            sheet = replace(sheet, score=None)
        if sheet.score or sheet.boards or sheet.moves:
            report = self.book.check(sheet)
            sheet = replace(sheet, score=sheet.score or (None if lacking else report.sure_scores))
            self.case = Case(sheet, report, [], self.book)
            if self.earlier and sheet.score:
                self.case = self.earlier.carried_to(sheet, report)
        if not (self.errors or (self.sheet and self.sheet.score)):
            illegal = _("A move is against the rules, so give the two totals too.")
            self.add_error(
                None, illegal if sheet.moves else _("Give the two totals, or the words of both boards.")
            )

    def read_words(self) -> Sheet:
        racks: dict[Side, str] = {}
        for side in SIDES:
            for number in range(1, LINES + 1):
                if row := self._read(f"{side}{number}", engine.read_row):
                    stolen = row.stolen or self.cleaned_data[f"{side}{number}_stolen"]
                    self._rows[side][number] = replace(row, stolen=stolen)
            if (rack := self._read(f"{side}_rack", engine.read_letters)) is not None:
                racks[side] = rack
        boards = {
            side: tuple(rows.values())
            for side, rows in self._rows.items()
            if rows or self._is_said_empty(side)
        }
        end = End(self.cleaned_data.get("end") or End.COMPLETE)
        return Sheet(end=end, boards=boards if any(boards.values()) else {}, racks=racks)

    def _is_said_empty(self, side: Side) -> bool:
        total = self.cleaned_data.get("first_score" if side == "A" else "second_score")
        return bool(self.cleaned_data[f"{side}_empty"]) or total == 0

    def _read(self, name: str, read: Any) -> Any:
        try:
            return read(text) if (text := self.cleaned_data.get(name)) else None
        except Unreadable as error:
            self.add_error(name, describe(error.finding))
            return None

    @property
    def sheet(self) -> Sheet | None:
        return self.case.sheet if self.case else None

    @property
    def shown_findings(self) -> list[Finding]:
        return [*self.case.open_findings, *self.case.notes] if self.case else []

    @property
    def is_all_right(self) -> bool:
        """Whether to tell the typist that the words and the addition are right."""
        if not self.case or self.errors or self.case.rulings:
            return False
        return bool(self.case.report.boards) and not self.case.open_findings

    @property
    def awaits_referee(self) -> bool:
        is_outdated = bool(self.case and self.case.outdated)
        return is_outdated or any(not finding.is_note for finding in self.shown_findings)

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
            empty = self[f"{side}_empty"] if self.has_typed_rows and not self._rows[side] else None
            boards.append(TypedBoard(side, self.names[side], rows, self[f"{side}_rack"], empty, total))
        return boards

    def _typed_rows(self, side: Side) -> Iterator[TypedRow]:
        for number in range(1, LINES + 1):
            word, row = self[f"{side}{number}"], self._rows[side].get(number)
            remarks = [Remark("error", str(error)) for error in word.errors]
            found = [finding for finding in self.shown_findings if row and is_on(finding, side, row)]
            remarks += [Remark.on(finding, describe(finding, self.names)) for finding in found]
            if row and self.case:
                counted = (
                    one
                    for one in self.case.rows
                    if (one.written_side, one.written.words) == (side, row.words)
                )
                told = (row_sentence(one, self.case, self.names) for one in counted)
                remarks += [Remark("neutral", sentence) for sentence in told if sentence]
            points = self.book.points(row.word) if row else None
            yield TypedRow(number, word, self[f"{side}{number}_stolen"], points, remarks)

    @property
    def other_remarks(self) -> list[Remark]:
        """The remarks that belong to no typed row, such as a wrong addition."""
        rows = [(side, row) for side, typed in self._rows.items() for row in typed.values()]
        rest = [one for one in self.shown_findings if not any(is_on(one, *place) for place in rows)]
        if not self.case or self.case.sheet.missing_board:
            return []
        remarks = [Remark.on(one, describe_in_sheet(one, self.case.sheet, self.names)) for one in rest]
        return [*(Remark("neutral", text) for text in describe_omissions(self.case.report)), *remarks]


def _fits_the_fields(board: tuple[Row, ...]) -> bool:
    return len(board) <= LINES and all(len(" > ".join(row.words)) <= LONGEST_ROW for row in board)


class DeskSheetForm(SheetForm):
    notation = forms.CharField(
        label=_("The whole sheet, as text"),
        help_text=_(
            "A is the player on the left. For example: “A play TRACE”, “A pass”, “B jarnac TRACE > CARTES”."
        ),
        required=False,
        strip=False,
        max_length=MAX_BYTES,
        widget=forms.Textarea({"class": "notation", "rows": 8, "spellcheck": "false"}),
    )
    file = forms.FileField(label=_("Or a text file"), required=False)

    @classmethod
    def values_of(cls, sheet: Sheet) -> dict[str, Any]:
        if not sheet.moves and all(map(_fits_the_fields, sheet.boards.values())):
            return super().values_of(sheet)
        totals = super().values_of(Sheet(score=sheet.score, end=sheet.end))
        # The totals and the ending have their own fields, so the text must not repeat them.
        bare = replace(sheet, score=None, end=End.COMPLETE)
        return totals | {"notation": engine.write_sheet(bare, IN_FRENCH if get_language() == "fr" else None)}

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
        for side in SIDES if sheet.boards and not sheet.moves else ():
            if self._is_said_empty(side) or (sheet.score and sheet.score[SIDES.index(side)] == 0):
                sheet = replace(sheet, boards={side: (), **sheet.boards})
        return sheet if typed.end == End.COMPLETE else replace(sheet, end=typed.end)
