"""Every write to sheets, rulings and word lists. Only the tournaments' services call these."""

import hashlib
import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace

from games.engine import Report, Sheet, check, read_sheet, write_sheet
from games.models import Ruling, Scoresheet, WordList
from games.refereeing import Case, RuleBook, error_key

CHECKED_FIELDS = ["stored_report", "open_findings", "stake"]


def checked_sheet(sheet: Sheet, book: RuleBook) -> Scoresheet:
    """Check a sheet, and return it ready to be saved.

    Its names and rules are dropped, since the tournament holds both.
    """
    bare = replace(sheet, names={}, rules=None)
    if bare.score is None:
        bare = replace(bare, score=check(bare, book.rules, book.lexicon).scores)
    text = write_sheet(bare)
    row = Scoresheet(text=text, has_words=bool(bare.moves or any(bare.boards.values())))
    _store_report(row, check(read_sheet(text), book.rules, book.lexicon), [], book)
    return row


def save_sheets(sheets: Iterable[Scoresheet]) -> None:
    Scoresheet.objects.bulk_create(sheets, batch_size=500)


def save_sheet(sheet: Scoresheet, rulings: list[Ruling], book: RuleBook) -> None:
    _store_report(sheet, sheet.report, rulings, book)
    sheet.save()
    for ruling in rulings:
        ruling.pk, ruling.sheet = None, sheet
    Ruling.objects.bulk_create(rulings)


def rulings_that_carry_over(old: Scoresheet, new: Scoresheet) -> list[Ruling]:
    """The rulings on a sheet that still make sense on its retyped form."""
    words = {(side, word) for side, rows in new.report.boards.items() for row in rows for word in row.words}
    words |= {
        (finding.side, finding.word) for finding in new.report.findings if finding.side and finding.word
    }
    errors = [error_key(finding, new.report) for finding in new.report.findings]
    is_same_claim = old.signed_score == new.signed_score
    return [
        ruling
        for ruling in old.rulings.all()
        if (ruling.side, ruling.word) in words
        or (is_same_claim and any(error in errors for error in ruling.errors))
    ]


def mirror_sheet(sheet: Scoresheet, book: RuleBook) -> None:
    """Swap sides A and B on a saved sheet and on its rulings."""
    sheet.parsed = sheet.parsed.mirrored()
    sheet.text = write_sheet(sheet.parsed)
    sheet.save(update_fields=["text"])
    for ruling in Ruling.objects.filter(sheet=sheet):
        ruling.side = {"A": "B", "B": "A"}.get(ruling.side, "")
        ruling.a_points, ruling.b_points = ruling.b_points, ruling.a_points
        ruling.save()
    recheck_sheet(sheet, book)


def recheck_sheet(sheet: Scoresheet, book: RuleBook) -> None:
    before = [getattr(sheet, name) for name in CHECKED_FIELDS]
    report = check(read_sheet(sheet.text), book.rules, book.lexicon)
    _store_report(sheet, report, list(sheet.rulings.all()), book)
    if before != [getattr(sheet, name) for name in CHECKED_FIELDS]:
        sheet.save(update_fields=CHECKED_FIELDS)


def add_ruling(sheet: Scoresheet, ruling: Ruling, book: RuleBook) -> None:
    ruling.sheet = sheet
    ruling.save()
    recheck_sheet(sheet, book)


def remove_rulings(sheet: Scoresheet, book: RuleBook) -> None:
    sheet.rulings.all().delete()
    recheck_sheet(sheet, book)


def reword_ruling(ruling: Ruling, reason: str) -> None:
    ruling.reason = reason
    ruling.save(update_fields=["reason"])


def delete_sheets(ids: Collection[int]) -> None:
    Scoresheet.objects.filter(pk__in=ids).delete()


def packed_word_list(name: str, words: Collection[str]) -> WordList:
    """Pack a list without saving it, since that is too slow to do under a festival's lock."""
    text = "\n".join(sorted(words)).encode()
    digest = hashlib.sha256(text).hexdigest()
    return WordList(name=name, size=len(words), digest=digest, compressed_words=zlib.compress(text))


def save_word_list(word_list: WordList) -> None:
    word_list.save()


def delete_word_lists(ids: Collection[int]) -> None:
    WordList.objects.filter(pk__in=ids).delete()


def _store_report(sheet: Scoresheet, report: Report, rulings: list[Ruling], book: RuleBook) -> None:
    case = Case(sheet.signed_score, report, rulings, book)
    sheet.report, sheet.stored_report = report, report.to_json()
    sheet.open_findings, sheet.stake = len(case.open_findings), case.stake
