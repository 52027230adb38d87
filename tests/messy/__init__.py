"""Seeded tournaments, played through the services and on paper, and the checks that the two agree."""

import pytest

# So that a failed check shows both values.
pytest.register_assert_rewrite(
    *(
        f"tests.messy.{name}"
        for name in ("decisions", "settling", "shown_games", "shown_prizes", "shown_ranks")
    )
)
