"""Rewrite three kinds of rows that only release 1 stored, so that no other code has to read them."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

# The engine's codes and limits at release 3.
QUERIES = {"unknown-word", "conjugated", "same-root", "last-line", "unknown-grammar"}
ROWS_KEPT, WORDS_KEPT, ERRORS_KEPT, LETTERS_QUOTED, ITEMS_QUOTED = 16, 8, 40, 150, 16


def rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model(model).objects.using(schema_editor.connection.alias)


def delete_copied_rulings(apps: Any, schema_editor: Any) -> None:
    """Keep a ruling on its game's latest sheet alone. Release 1 left a copy on each sheet that was retyped."""
    rulings = rows(apps, schema_editor, "games.Ruling")
    by_sheet = defaultdict(list)
    for pk, sheet, *decision in rulings.values_list("pk", "sheet", "kind", "side", "word", "previous_word", "reason"):
        by_sheet[sheet].append((pk, tuple(decision)))
    results = rows(apps, schema_editor, "tournaments.Result").filter(sheet__in=rulings.values("sheet"))
    games = {sheet: game for sheet, game in results.order_by("-live", "-pk").values_list("sheet", "pairing")}
    on_later_sheets: set[tuple[int, Any]] = set()
    for sheet, game in games.items():
        copies = [pk for pk, decision in by_sheet[sheet] if (game, decision) in on_later_sheets]
        rulings.filter(pk__in=copies).delete()
        on_later_sheets.update((game, decision) for _pk, decision in by_sheet[sheet])


def list_changes_of_rechecks(apps: Any, schema_editor: Any) -> None:
    """Give a recheck's outcome today's shape. Release 1 listed the games that changed, and not how."""
    for job in list(rows(apps, schema_editor, "tournaments.Job").filter(kind="recheck", outcome__has_key="changed")):
        bare = {"sides": {}, "new": [], "gone": [], "outdated": False}
        changes = [{"game": game, **bare} for game in job.outcome.pop("changed")]
        job.outcome["changes"] = [*changes, *job.outcome.get("changes", [])]
        job.save(update_fields=["outcome"])


def abridge_reports(apps: Any, schema_editor: Any) -> None:
    """Cut down the reports that release 1 stored in full. Only a sheet with an error can pass the limits."""
    sheets = rows(apps, schema_editor, "games.Scoresheet")
    for pk in list(sheets.filter(stored_report__verdict="invalid").values_list("pk", flat=True)):
        report = sheets.values_list("stored_report", flat=True).get(pk=pk)
        if (short := abridged(report)) != report:
            sheets.filter(pk=pk).update(stored_report=short)


def abridged(report: dict[str, Any]) -> dict[str, Any]:
    findings, unchecked = report["findings"], list(report["unchecked"])
    boards = {
        side: [{**row, "words": quoted(row["words"][-WORDS_KEPT:])} for row in board[:ROWS_KEPT]]
        for side, board in report["boards"].items()
    }
    if len(kept := words_on(boards)) < len(words_on(report["boards"])):
        queries = {(one["code"], one["side"], one["word"]): one for one in findings if one["code"] in QUERIES}
        findings = [one for one in findings if one["code"] not in QUERIES]
        findings += [one for one in queries.values() if (one["side"], one["word"]) in kept]
        unchecked.append("extra-words")
    seen: Counter[str] = Counter()
    listed = []
    for one in findings:
        seen[one["code"]] += 1
        if seen[one["code"]] <= ERRORS_KEPT or one["code"] in QUERIES:
            params = {name: quoted(value) for name, value in one["params"].items()}
            listed.append({**one, "word": quoted(one["word"]), "params": params})
    if len(listed) < len(findings):
        unchecked.append("more-errors")
    return {**report, "findings": listed, "unchecked": unchecked, "boards": boards}


def words_on(boards: dict[str, Any]) -> list[tuple[str, str]]:
    return [(side, word) for side, board in boards.items() for row in board for word in row["words"]]


def quoted(value: Any) -> Any:
    if isinstance(value, str) and len(value) > LETTERS_QUOTED:
        return value[:LETTERS_QUOTED] + "…"
    if isinstance(value, list):
        return [*map(quoted, value[:ITEMS_QUOTED]), *["…"] * (len(value) > ITEMS_QUOTED)]
    return value


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_payments_and_categories")]

    operations = [
        migrations.RunPython(delete_copied_rulings, migrations.RunPython.noop),
        migrations.RunPython(list_changes_of_rechecks, migrations.RunPython.noop),
        migrations.RunPython(abridge_reports, migrations.RunPython.noop),
    ]
