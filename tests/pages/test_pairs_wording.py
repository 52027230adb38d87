"""A verb agrees with the two names of a pair."""

import pytest
from django.utils import translation

from tournaments.wording import labels


@pytest.mark.parametrize(
    ("score", "said"), [((300, 200), "Anne & Luc gagnent 300"), ((200, 300), "Zoé gagne 300")]
)
def test_a_result(score, said):
    with translation.override("fr"):
        assert labels.score_sentence(["Anne & Luc", "Zoé"], score).startswith(said)
