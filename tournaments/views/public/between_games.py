"""What the stage shows when no game is followed live."""

from typing import Any

from tournaments.selectors.state import State
from tournaments.views.contexts import finals_context


def between_games_context(state: State) -> dict[str, Any]:
    return finals_context(state)
