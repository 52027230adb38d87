"""What is shown under a sheet as it is typed: the winner, the findings, and what rulings do to it."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.display import Remark, moves_around_errors
from games.forms import SheetForm
from games.refereeing import Case
from tournaments.wording import labels


def sheet_context(form: SheetForm) -> dict[str, object]:
    form.is_valid()
    if not (case := form.case):
        return {"form": form}
    return {
        "form": form,
        "echo": labels.score_sentence(list(form.names.values()), case.score) if case.sheet.score else "",
        "sheet_notes": list(_notes(case, form)),
        "moves": moves_around_errors(case, form.names),
    }


def preview(request: HttpRequest, form: SheetForm) -> HttpResponse:
    names = [name for name in ("notation", "A_rack", "B_rack") if name in form.fields]
    problems = [Remark("error", str(error)) for name in names for error in form[name].errors]
    return render(request, "games/preview.html", sheet_context(form) | {"problems": problems})


def _notes(case: Case, form: SheetForm) -> Iterator[str]:
    if lacking := case.sheet.missing_board:
        yield _("The board of %(name)s is still to type.") % {"name": form.names[lacking]}
    if case.sheet.starter == "B":
        yield _("By these moves %(name)s started, and will be listed first.") % {"name": form.names["B"]}
    if case.score != case.signed:
        yield _("That is with the referee’s rulings. The signed totals are %(score)s.") % {
            "score": labels.figures(case.signed)
        }
    if case.outdated:
        yield _("A ruling no longer fits this sheet. It keeps its points until the referee reviews it.")
