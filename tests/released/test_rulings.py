"""Six games and their rulings, as stored by format 2, when a replay stopped at its first error."""

import gzip

import pytest

from games.models import Scoresheet
from jarnac_site.storage.restore import restore
from tests.day import CASES, Day
from tournaments.models import Tournament
from tournaments.selectors.results import findings
from tournaments.services import jobs


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("missing_list", ["", "?"])
def test_an_upgrade_finds_what_was_hidden_and_changes_no_score(settings, tmp_path, missing_list):
    settings.DATA_DIR = tmp_path
    stored = tmp_path / "stored.sqlite3"
    stored.write_bytes(gzip.decompress((CASES.parent / "formats/2/rulings.sqlite3.gz").read_bytes()))
    restore(stored, overwrite=False)
    Tournament.objects.update(missing_word_list=missing_list)
    assert jobs.run_waiting() == 1
    day = Day.of(Tournament.objects.get())

    def games():
        cases = findings.cases_of(day.state, day.tables())
        assert all(game.open_findings == len(case.open_findings) for game, case in cases)
        return [(game.score, [one.code for one in case.open_findings]) for game, case in cases]

    assert games() == [
        ((97, 72), ["late-jarnac", "unknown-word"]),  # Never ruled on.
        ((97, 72), ["unknown-word"]),  # The same, with its signed score kept.
        ((9, 0), ["bad-draw"]),  # Kept for one missing draw, then retyped with another.
        ((52, 61), ["score-mismatch"]),  # Kept for its ending, which hid its addition.
        ((25, 16), []),  # Kept for its addition.
        ((45, 41), []),  # A conjugated verb was accepted.
    ]
    assert day.tables()[0].stake == Scoresheet.Stake.WINNER
    Tournament.objects.update(missing_word_list="")
    day.change(rules="festival, new-root")
    assert games()[-1] == ((45, 41), ["same-root"])
