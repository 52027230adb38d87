"""Errors no longer hide one another, and a ruling covers only the findings that the referee saw.

No score changes here. Each tournament that has a sheet with an error is rechecked once the site runs.
"""

from typing import Any

from django.db import migrations

QUERIES = {"unknown-word", "conjugated", "same-root", "last-line", "unknown-grammar"}


def recheck_sheets_with_errors(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    results = apps.get_model("tournaments", "Result").objects.using(alias)
    jobs = apps.get_model("tournaments", "Job").objects.using(alias)
    with_errors = results.filter(live=True, sheet__stored_report__verdict="invalid")
    owed = set(with_errors.values_list("pairing__round__tournament", flat=True))
    owed -= set(jobs.filter(kind="recheck", state="waiting").values_list("tournament", flat=True))
    for tournament in sorted(owed):
        jobs.create(tournament_id=tournament, kind="recheck")


def narrow_rulings(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    results = apps.get_model("tournaments", "Result").objects.using(alias).select_related("sheet")
    for ruling in apps.get_model("games", "Ruling").objects.using(alias).select_related("sheet"):
        if ruling.kind == "accept" and not ruling.errors:
            ruling.errors = queries_on(ruling)
        elif not ruling.word:
            # Making a ruling writes a result, which still points to the sheet that the referee had.
            game = results.filter(sheet=ruling.sheet).values("pairing")
            since = results.filter(pairing__in=game, sheet__isnull=False, created_at__gte=ruling.created_at)
            ruled = since.order_by("id").first()
            key, move = illegal_move(ruling.sheet)
            if ruled and key and illegal_move(ruled.sheet) != (key, move):
                ruling.errors = [one for one in ruling.errors if one != key]
        ruling.save(update_fields=["errors"])


def queries_on(ruling: Any) -> list[list[str]]:
    return [
        [one["code"], one["word"], *([one["params"]["base"]] if one["code"] == "same-root" else [])]
        for one in ruling.sheet.stored_report.get("findings", [])
        if one["code"] in QUERIES and (one["side"], one["word"]) == (ruling.side, ruling.word)
    ]


def illegal_move(sheet: Any) -> tuple[Any, Any]:
    """The key of the error at which a replay stopped, and its move, whichever way round the sides are."""
    lines = sheet.text.splitlines()
    first = lines.index("moves:") + 1 if "moves:" in lines else len(lines)
    for one in sheet.stored_report.get("findings", []):
        if one["code"] not in QUERIES and first < (one["line"] or 0) <= len(lines):
            *earlier, move = lines[first : one["line"]]
            is_the_starters = move[0] == lines[first][0]
            return [one["code"], one["word"]], (is_the_starters, move[2:], earlier.count(move))
    return None, None


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_release_3"),
        ("tournaments", "0016_evidence_and_word_lists"),
    ]

    operations = [
        migrations.RunPython(narrow_rulings, migrations.RunPython.noop),
        migrations.RunPython(recheck_sheets_with_errors, migrations.RunPython.noop),
    ]
