"""Keeping a ceremony on its slide while a correction adds or removes others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.rounds.schedule import is_all_played
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.stage.selectors.ceremony import ceremony_slides


@contextmanager
def keeping_the_ceremonys_place(
    tournament: Tournament, before: State | None, after: Aftermath, foretell: Callable[[Consequence], None]
) -> Iterator[None]:
    """Keep the ceremony on the same slide through a write that adds or removes slides.

    The step is a position, so one slide fewer before it would reveal the next winner unasked. If the slide on
    show is itself gone, the ceremony goes back to the last that the hall has seen. If a game is to be played
    again, the ceremony ends, since it could crown someone who has not won.
    """
    if (step := tournament.ceremony_step) is None:
        yield
        return
    before = before or State(tournament)
    old, was_over = [slide.subject for slide in ceremony_slides(before)], _is_play_over(before)
    yield
    if not after.tournament or after.tournament.ceremony_step is None:
        return
    if was_over and not _is_play_over(after.state):
        _move(after.tournament, None)
        foretell(
            Consequence(("ceremony-ends",), _("The ceremony ends, since a game is still to be decided."))
        )
    elif (new := [slide.subject for slide in ceremony_slides(after.state)]) != old:
        seen = (new.index(subject) for subject in reversed(old[: step + 1]) if subject in new)
        _move(after.tournament, next(seen, 0))


def _move(tournament: Tournament, step: int | None) -> None:
    tournament.ceremony_step = step
    tournament.save(update_fields=["ceremony_step"])


def _is_play_over(state: State) -> bool:
    """Whether no game is left to play. Closing gives up those that were, and reopening brings them back."""
    return state.tournament.closed or is_all_played(state)
