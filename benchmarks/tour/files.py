"""Imports and exports of lists, results and .jarnac files."""

import csv
import io
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

from django.core.management import call_command

from benchmarks.tour.steps import Kind, Scene, Steps, Upload
from tournaments.services.setup import tournaments


def files(s: Scene) -> Steps:
    @cache
    def exported(name: str, *arguments: str) -> Path:
        call_command("export", "open", *arguments, output=s.folder / name, stderr=io.StringIO())
        return s.folder / name

    def upload(name: str, *arguments: str) -> Upload:
        return Upload(name, exported(name, *arguments).read_bytes())

    yield s.run("export", "open", "standings")
    yield s.run("export", "open", "--output", s.folder / "out.xlsx").named("a workbook")
    yield s.run("export", "open", "--output", s.folder / "out.jarnac").named("a file").of_every_sheet()
    yield s.run("export_season", "circuit")
    yield s.run("rate", partial(_games_to_rate, s))
    yield from _ratings(s)
    yield from _past_games(s)
    tournaments.create_tournament(s.builder.actor, slug="empty", name="Empty", festival=s.festival)
    for subject, kind in (("players", Kind.BULK), ("results", Kind.EVERY_SHEET)):
        table = f"{subject}.csv", subject
        preview = s(f"POST desk:preview_{subject}", slug="empty", file=partial(upload, *table))
        more = ["--add-players"] if subject == "results" else []
        for step in (
            preview.showing("/import/save/"),
            s(f"POST desk:save_{subject}", slug="empty").on(preview),
            s.run(f"import_{subject}", "empty", partial(exported, *table), *more),
        ):
            yield replace(step, kind=kind)
    yield from _one_list(s)
    file = upload("open.jarnac")
    yield (
        s("POST desk:preview_tournament", file=file)
        .named("that is here")
        .showing("file_data")
        .of_every_sheet()
    )
    s.do(tournaments.delete_tournament)
    for subject in ("tournament", "event_file"):
        preview = s(f"POST desk:preview_{subject}", file=file)
        yield preview.showing("file_data").of_every_sheet()
        yield s(f"POST desk:save_{subject}").on(preview).of_every_sheet()
    yield s("POST api:add_file", body=file.content).of_every_sheet()
    yield s.run("import_tournament", exported("open.jarnac")).of_every_sheet()


def _one_list(s: Scene) -> Steps:
    """Yield the imports of the largest field into two empty divisions."""
    with s.aside():
        tournaments.create_tournament(s.builder.actor, slug="second", name="Second", festival=s.festival)
        rows: list[dict[str, object]] = [
            {"name": str(one), "club": one.club, "division": "empty" if one.number % 2 else "second"}
            for one in s.state.entrants.values()
        ]
        file = _written(s.folder / "divisions.csv", rows)
        preview = s("POST desk:preview_list", file=Upload(file.name, file.read_bytes()))
        yield preview.showing("/import/save/").bulk()
        yield s("POST desk:save_list").on(preview).bulk()
        yield s("POST api:entry_list", body=file.read_bytes()).bulk()


def _ratings(s: Scene) -> Steps:
    rated = [
        {"name": str(one), "club": one.club, "rating": 1000 + one.number} for one in s.state.entrants.values()
    ]
    file = _written(s.folder / "ratings.csv", rated)
    preview = s("POST desk:preview_ratings", file=Upload(file.name, file.read_bytes()))
    yield preview.showing("file_data").bulk()
    yield s("POST desk:import_ratings").on(preview).bulk()
    yield (put := s("PUT api:starting_ratings", ratings=rated).bulk())
    yield s.run("import_ratings", "circuit", file)
    for call in ("POST desk:clear_ratings", "DELETE api:starting_ratings", "GET desk:starting_ratings"):
        yield s(call).after(put)


def _past_games(s: Scene) -> Steps:
    names = [str(one) for one in s.state.entrants.values()]
    games: list[dict[str, object]] = [
        {"date": day, "first": first, "second": second, "first_score": 300, "second_score": 250}
        for day in ("2001-03-04", "2001-03-11")
        for first, second in pairwise(names)
    ]
    file = _written(s.folder / "log.csv", games)
    preview = s("POST desk:preview_history", file=Upload(file.name, file.read_bytes()))
    for step in (
        preview.showing("/history/import/"),
        s("POST desk:save_history").on(preview),
        s("POST api:past_games", games=games),
        s.run("import_history", "circuit", file),
    ):
        yield step.bulk()


def _games_to_rate(s: Scene) -> Path:
    rows = [
        {"event": "open", "date": s.builder.today, "first": game.first, "second": game.second}
        | {"first_score": game.first_score, "second_score": game.second_score}
        for game in s.state.games
    ]
    return _written(s.folder / "games.csv", rows)


def _written(path: Path, rows: list[dict[str, object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path
