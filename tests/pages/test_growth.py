"""Every route and command, on a small site and on a larger one. `benchmarks/tour` holds the steps."""

import pytest
from django.core.management import call_command

from benchmarks.site_rows import Builder
from benchmarks.targets import more_often
from benchmarks.tour import route
from benchmarks.tour.meter import Meter, NotExercised
from benchmarks.tour.steps import Kind, Scene
from tournaments.services.results import rechecks
from tournaments.views.desk.results import referee

# Seconds of image recognition, which the photos' own tests spend.
READING_A_PHOTO = {"JOB photos", "RUN read_photo"}
A_PAGE_FOR_EACH_GAME = {"desk:online_zip", "api:online_zip", "publish"}
MORE_ROUNDS, MORE_PHOTOS = 2, 2
# A card and a kept file draw their player's own games.
# Another dictionary changes what each photo to confirm is worth.
MORE_SHEETS = {"card": MORE_ROUNDS, "keepsake": MORE_ROUNDS} | dict.fromkeys(
    ("desk:save_words", "desk:upload_list", "desk:remove_list"), MORE_PHOTOS
)


def readings_on(settings, folder, fields, rounds):
    """Build a site, take each step, and empty the database again."""
    folder.mkdir()
    settings.DATA_DIR = folder
    builder = Builder(folder.parent / "games.jsonl", is_crowded=True)
    builder.festival(fields, rounds)
    builder.small_club()
    scene = Scene(builder, folder)
    meter, readings, faults = Meter(scene), {}, []
    for steps in route.scenes_of(scene).values():
        for name, step in steps:
            try:
                if step.call not in READING_A_PHOTO:
                    readings[name] = step, meter.take(step)
            except NotExercised as reason:
                faults += [] if step.is_a_guess else [f"{name}: {reason}"]
    taken = {step.call for step, _reading in readings.values()} | READING_A_PHOTO
    faults += [f"{call} needs a step in benchmarks/tour" for call in route.left_out(scene, taken)]
    call_command("flush", interactive=False)
    return readings, faults


def growth(step, small, large):
    if step.route not in A_PAGE_FOR_EACH_GAME and (repeated := more_often(small.shapes, large.shapes)):
        yield repeated
    allowed = small.sheets + MORE_SHEETS.get(step.route, 0)
    if large.sheets > allowed and step.kind not in (Kind.EVERY_SHEET, Kind.A_ROUND):
        yield f"{small.sheets} then {large.sheets} sheets"


@pytest.mark.on_one_database
@pytest.mark.django_db(transaction=True)
@pytest.mark.long
def test_no_route_makes_more_queries_or_parses_more_sheets_on_a_larger_site(tmp_path, settings, monkeypatch):
    # Even the small site fills these, and the larger one is rechecked in one batch.
    monkeypatch.setattr(referee, "SHEETS_PER_PAGE", 1)
    monkeypatch.setattr(rechecks, "SHEETS_AT_ONCE", 1)
    monkeypatch.setattr(rechecks, "SHEETS_PER_STEP", 1000)
    small, faults = readings_on(settings, tmp_path / "small", (12, 4, 4), 2)
    large, more_faults = readings_on(settings, tmp_path / "large", (24, 8, 8), 2 + MORE_ROUNDS)
    assert (faults, more_faults, small.keys() ^ large.keys()) == ([], [], set())
    grown = {name: list(growth(step, reading, large[name][1])) for name, (step, reading) in small.items()}
    assert {name: how for name, how in grown.items() if how} == {}
