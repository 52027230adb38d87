"""What is stored with the sheets, against working it out afresh."""

from games.models import Scoresheet
from games.refereeing import Case
from games.tally import SheetTally
from tournaments.models import Result
from tournaments.selectors.setup.rule_book import rule_book


def stale_tallies(tournament):
    current = Result.objects.filter(pairing__round__tournament=tournament, is_current=True)
    sheets, book = Scoresheet.objects.filter(pk__in=current.values("sheet")), rule_book(tournament)
    return [
        sheet.text
        for sheet in sheets.prefetch_related("rulings")
        if not sheet.stored_tally
        or SheetTally.from_json(sheet.stored_tally) != SheetTally.of(Case.of(sheet, book))
    ]
