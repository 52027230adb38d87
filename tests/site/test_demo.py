"""The demo's games are ones that a club would play."""

from statistics import median

import pytest

from games.engine.moves import WordMove
from games.lexicon import french
from games.lexicon.usage import everyday_ranks
from games.models import Scoresheet
from jarnac_site.demo import build_demo
from tournaments.models import LiveGame, Tournament
from tournaments.selectors.entrants.elsewhere import at_two_tables
from tournaments.selectors.state import State

pytestmark = [pytest.mark.django_db, pytest.mark.on_one_database]


def test_the_demo_plays_everyday_words_and_no_rude_one_for_plausible_scores():
    build_demo()
    sheets = list(Scoresheet.objects.all())
    moves = [move for sheet in sheets for move in sheet.parsed.moves]
    moves += [step.move for step in LiveGame.objects.get().parsed_steps]
    words = {move.word for move in moves if isinstance(move, WordMove)}
    assert len(words) > 500
    assert words <= everyday_ranks().keys()
    assert not any(map(french().is_rude, words))
    assert 200 < median(total for sheet in sheets for total in sheet.signed_score) < 300
    assert all(100 < total < 400 for sheet in sheets for total in sheet.signed_score)
    assert [one.code for sheet in sheets for one in sheet.report.findings] == ["score-mismatch"]
    assert at_two_tables(map(State, Tournament.objects.all())) == []
