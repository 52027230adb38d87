import pytest

from games.files.problems import RejectedFile
from tournaments.transfer.spreadsheets.dates import DateColumn


def read(*cells, order=""):
    column = DateColumn(cells, order)
    return [column.read(row, cell).isoformat(" ", "minutes") for row, cell in enumerate(cells, 2)]


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2026-03-14",
            "2026/3/14",
            "14/03/2026",
            "14-3-2026",
            "14/3/26",
            "3/14/2026",
            "14.03.2026",
            "20260314",
            "46095",
        ),
        *("samedi 14 mars 2026", "mar. 14 mars 2026", "14-mars-26", "March 14th, 2026", "sam. 14/03/2026"),
        *("2026-03-14T00:00:00Z", "14/03/2026 12:00 AM"),
    ],
)
def test_a_date_is_read_however_it_is_written(cell):
    assert read(cell) == ["2026-03-14 00:00"]


@pytest.mark.parametrize(
    "cell", ["2026-03-14T20:30:00+01:00", "14/03/2026 à 20h30", "3/14/2026 8:30:00 PM", "46095.854167"]
)
def test_a_time_is_kept(cell):
    assert read(cell) == ["2026-03-14 20:30"]


@pytest.mark.parametrize(
    ("cells", "order", "first"),
    [
        (["04/03/2026", "25/03/2026"], "", "2026-03-04"),
        (["04/03/2026", "03/25/2026"], "", "2026-04-03"),
        (["04/03/2026"], "day-first", "2026-03-04"),
        (["04/03/2026"], "month-first", "2026-04-03"),
        (["03/03/2026"], "", "2026-03-03"),
        (["mardi 1er septembre 2026"], "", "2026-09-01"),
    ],
)
def test_the_other_dates_or_the_organiser_settle_the_order(cells, order, first):
    assert read(*cells, order=order)[0] == f"{first} 00:00"


@pytest.mark.parametrize(
    ("cells", "order", "code"),
    [
        (["04/03/2026", "03/03/2026", "2026-03-25"], "", "two-dates"),
        (["04/03/2026", "25/03/2026", "03/26/2026"], "", "two-dates"),
        (["25/03/2026"], "month-first", "date"),
        *(([cell], "", "date") for cell in ("31/02/2026", "14/03", "2026", "mars 2026", "9" * 900)),
        *(([cell], "", "date") for cell in ("mar. 17/02", "2e soirée : 27 mars", "14 mars, 12 joueurs")),
    ],
)
def test_a_doubtful_date_is_refused(cells, order, code):
    with pytest.raises(RejectedFile) as rejected:
        read(*cells, order=order)
    assert rejected.value.problems[0][:2] == (code, 2)
