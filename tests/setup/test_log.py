import json

import pytest
from django.utils import translation

from tests.day import CASES, Day
from tournaments.models import LogEntry
from tournaments.models.log_events import LogEvent
from tournaments.views.desk.setup.log import SUBJECTS
from tournaments.wording.log_lines import LogReader

pytestmark = pytest.mark.django_db
RELEASED = [
    json.loads(line)
    for path in sorted(CASES.parent.glob("formats/*/log.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def test_every_kind_of_entry_that_a_release_wrote_still_reads_the_same():
    reader = LogReader(Day().state)
    log_entries = [LogEntry(code=row["code"], values=row["values"]) for row in RELEASED]
    assert len(log_entries) > 50
    assert [reader.sentence(one) for one in log_entries] == [row["sentence"] for row in RELEASED]
    with translation.override("fr"):
        assert [one.code for one in log_entries if "%" in reader.sentence(one)] == []


@pytest.mark.parametrize(
    ("code", "values", "shown"),
    [
        ("tournament.changed", {"changes": {"renamed_since": [1, 2]}}, "changed: renamed_since (1 → 2)."),
        ("tournament.changed", {"changes": "free text"}, "Settings changed: free text."),
        ("round.published", {"number": 3}, "Round … published."),
        ("result.entered", {"game": 1, "after": ["walkover", None, None]}, "walkover"),
        ("staff.invited", {"role": 15}, "the role “15”"),
        ("season.started", {"name": "Winter"}, "season.started · Winter"),
    ],
)
def test_an_entry_that_the_code_no_longer_understands_is_shown_as_stored(organiser, code, values, shown):
    LogEntry.objects.create(festival=Day().tournament.festival, code=code, values=values)
    assert shown in organiser.get("/desk/t/open/log/").text


def test_every_event_is_under_a_subject_of_the_filter():
    assert {event.partition(".")[0] for event in LogEvent} == set(SUBJECTS)
