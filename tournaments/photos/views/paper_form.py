"""The form in which a photo is confirmed: filled from what was read, and from what was already entered."""

from typing import Any

from django.http import HttpRequest

from games.engine import Sheet
from games.forms import SheetForm
from games.photo_form import TOTAL_FIELDS, Handwriting, PrefilledSheet
from games.photos import layout
from tournaments.forms.results.desk import ResultForm
from tournaments.forms.results.sides import as_posted
from tournaments.models import Photo
from tournaments.selectors.evidence import photos
from tournaments.selectors.results import findings
from tournaments.selectors.results.starters import starter_by_the_table
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.views import sheet_preview
from tournaments.views.desk.results.game import sheet_form
from tournaments.wording import labels


def sheet_beside_paper(
    request: HttpRequest, state: State, photo: Photo, game: Game, posted: ResultForm | None
) -> dict[str, Any]:
    """Build the context for a photo's form. It is empty until it is known whose board is on the left."""
    order = posted.sides.entrants if posted else photos.paper_order(state, photo, game)
    if not order and photo.reading:
        return {}
    order = order or game.entrants
    is_swapped = order[0] is not game.first
    entered = _entered(game, is_swapped)
    prefilled = photo.reading and PrefilledSheet(photo.reading, rule_book(state.tournament), entered)
    signed = (entered and entered.score) or ()
    read = tuple(prefilled.values[name] for name in TOTAL_FIELDS.values()) if prefilled else signed
    values = prefilled.values if prefilled else SheetForm.values_of(entered or Sheet())
    if photo.state == Photo.State.KEPT:
        values = values | dict(zip(TOTAL_FIELDS.values(), signed, strict=False))
    form = posted or sheet_form(state.tournament, game, values | {"sides": as_posted(order)})
    handwriting = dict(prefilled.handwriting) if prefilled else {}
    for name, held, seen in zip(TOTAL_FIELDS.values(), signed, read, strict=False):
        if held != seen:
            handwriting[name] = Handwriting(handwriting[name].area, is_doubtful=True, likely=(str(held),))
    starter = request.POST.get("starter") if posted else str(starter_by_the_table(game.id))
    return sheet_preview.sheet_context(form) | {
        "is_untouched": not posted,
        "handwriting": handwriting,
        "has_extra_rows": prefilled and prefilled.has_extra_rows,
        "entered": labels.figures(signed) if signed and signed != read else "",
        "read": labels.figures(["?" if one is None else one for one in read]) if read else "",
        "right_entrant": order[1],
        "started_on_paper": layout.STARTED["A" if is_swapped else "B"],
        "second_started": starter == str(game.entrants[1].number),
    }


def _entered(game: Game, is_swapped: bool) -> Sheet | None:
    """What was entered or sent, before any ruling, in the order of the paper."""
    if not (sheet := findings.sheet_of(game)):
        return None
    return sheet.parsed.mirrored() if is_swapped else sheet.parsed
