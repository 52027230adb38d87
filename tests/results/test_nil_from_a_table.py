"""A table that sends 0–0 may mean that it did not play."""

import pytest

from tests.day import Day
from tests.pages.desk import asked
from tournaments.models import Tournament
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("entry", [Tournament.TableEntry.AUTOMATIC, Tournament().table_entry])
def test_nil_nil_only_counts_once_the_desk_has_been_asked(desk, entry):
    day = Day(2, planned_rounds=2, table_entry=entry)
    [game] = day.open_round()
    day.do(submissions.send_result, game.id, Claim.totals(0, 0))
    assert (day.do(submissions.confirm_clean), day.now(game).is_confirmed) == (0, False)
    question = desk.click(desk.open("game", game.id), "Confirm")
    assert "0–0 will count as a game that was played and drawn" in asked(question)[0]
    desk.agree(question)
    assert day.now(game).is_played
