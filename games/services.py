"""Every write to sheets, rulings and word lists. Only the tournaments' services call these."""

import hashlib
import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace

from games.dated_rows import create_as_dated
from games.engine import Report, Sheet, write_sheet
from games.engine.notation import read_written_sheet
from games.finding_keys import mirrored_key
from games.lexicon import SortedWords
from games.models import Ruling, Scoresheet, WordList
from games.refereeing import Case
from games.rule_book import RuleBook
from games.tally import SheetTally

CHECKED_FIELDS = ["stored_report", "open_findings", "has_outdated_rulings", "stake", "stored_tally"]


def checked_sheet(sheet: Sheet, book: RuleBook) -> Scoresheet:
    """Check a sheet, and return it ready to be saved.

    Its names and rules are dropped, since the tournament holds both.
    """
    bare = replace(sheet, names={}, rules=None)
    if bare.score is None:
        bare = replace(bare, score=book.check(bare).sure_scores)
    text = write_sheet(bare)
    row = Scoresheet(
        text=text, has_words=bare.has_words, awaits_word_list=bare.has_words and book.lacks_word_list
    )
    _store_verdict(row, Case(row.parsed, book.check(row.parsed), [], book))
    return row


def judged_sheet(text: str, case: Case) -> Scoresheet:
    """Return an unsaved sheet that holds the verdict of a case, without checking it again."""
    row = Scoresheet(text=text, has_words=case.sheet.has_words)
    _store_verdict(row, case)
    return row


def save_rulings_as_dated(rulings: Iterable[Ruling]) -> None:
    create_as_dated(list(rulings))


def save_sheets(sheets: Iterable[Scoresheet]) -> None:
    Scoresheet.objects.bulk_create(sheets, batch_size=500)


def save_case(sheet: Scoresheet, case: Case) -> None:
    """Save a sheet with exactly the case's rulings. A ruling of another sheet is moved to this one."""
    _store_verdict(sheet, case)
    sheet.save()
    Ruling.objects.filter(sheet=sheet).exclude(pk__in=[one.pk for one in case.rulings if one.pk]).delete()
    for ruling in case.rulings:
        ruling.sheet = sheet
        ruling.save()


def mirror_sheet(sheet: Scoresheet, book: RuleBook) -> None:
    """Swap sides A and B on a saved sheet and on its rulings."""
    sheet.text = write_sheet(sheet.parsed.mirrored())
    sheet.parsed = read_written_sheet(sheet.text)
    sheet.save(update_fields=["text"])
    for ruling in Ruling.objects.filter(sheet=sheet):
        ruling.side = {"A": "B", "B": "A"}.get(ruling.side, "")
        ruling.a_points, ruling.b_points = ruling.b_points, ruling.a_points
        ruling.errors = [mirrored_key(key) for key in ruling.errors]
        if ruling.declined:
            ruling.declined[:2] = reversed(ruling.declined[:2])
        ruling.save()
    recheck_sheet(sheet, book, sheet.report.mirrored() if book.lacks_word_list else None)


def recheck_sheet(sheet: Scoresheet, book: RuleBook, report: Report | None = None) -> None:
    """Check a sheet again, and save its verdict if that has changed.

    Pass `report` if the sheet has already been checked with `book`.
    """
    if renew_verdict(sheet, book, report):
        sheet.save(update_fields=CHECKED_FIELDS)


def renew_verdict(sheet: Scoresheet, book: RuleBook, report: Report | None = None) -> bool:
    """Recheck a sheet without saving it, and tell whether its verdict has changed."""
    before = [getattr(sheet, name) for name in CHECKED_FIELDS]
    if not report and book.lacks_word_list:
        report = book.check_keeping(sheet.parsed, [one for one in sheet.report.findings if not one.is_error])
    report = report or book.check(sheet.parsed)
    _store_verdict(sheet, Case(sheet.parsed, report, list(sheet.rulings.all()), book))
    return before != [getattr(sheet, name) for name in CHECKED_FIELDS]


def work_out_tally(sheet: Scoresheet, book: RuleBook) -> None:
    """Fill in a sheet's tally from its stored report, without rechecking or saving the sheet."""
    sheet.stored_tally = SheetTally.of(Case.of(sheet, book)).to_json()


def save_tallies(sheets: Collection[Scoresheet]) -> None:
    Scoresheet.objects.bulk_update(sheets, ["stored_tally"], batch_size=100)


def stop_awaiting_word_list(ids: Collection[int]) -> None:
    Scoresheet.objects.filter(pk__in=ids).update(awaits_word_list=False)


def delete_sheets(ids: Collection[int]) -> None:
    Scoresheet.objects.filter(pk__in=ids).only("pk").delete()


def packed_word_list(name: str, words: SortedWords) -> WordList:
    """Compress words into an unsaved `WordList`. That is too slow to do under a festival's lock."""
    digest = hashlib.sha256(words.text).hexdigest()
    return WordList(name=name, size=len(words), digest=digest, compressed_words=zlib.compress(words.text))


def save_word_list(word_list: WordList) -> None:
    word_list.save()


def delete_word_lists(ids: Collection[int]) -> None:
    WordList.objects.filter(pk__in=ids).delete()


def _store_verdict(sheet: Scoresheet, case: Case) -> None:
    sheet.report, sheet.stored_report = case.written_report, case.written_report.to_json()
    sheet.has_outdated_rulings = bool(case.outdated)
    sheet.open_findings, sheet.stake = len(case.open_findings) + bool(case.outdated), case.stake
    sheet.stored_tally = SheetTally.of(case).to_json()
