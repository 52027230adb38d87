from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.forms import SheetForm
from tournaments import labels


def sheet_context(form: SheetForm) -> dict[str, object]:
    form.is_valid()
    score = form.sheet.score if form.sheet else None
    return {"form": form, "echo": labels.score_sentence(list(form.names.values()), score) if score else ""}


def preview(request: HttpRequest, form: SheetForm) -> HttpResponse:
    """The sums, the findings and the winner, while the sheet is being typed."""
    names = [name for name in ("notation", "A_rack", "B_rack") if name in form.fields]
    problems = [(True, error) for name in names for error in form[name].errors]
    return render(request, "games/preview.html", sheet_context(form) | {"problems": problems})
