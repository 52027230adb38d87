"""What each of the hall's projectors has been told to show."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.selectors.evidence.live import is_a_final_on_stage
from tournaments.selectors.state import State
from tournaments.stage.selectors.ceremony import ceremony_step


class Subject(models.TextChoices):
    AUTOMATIC = "automatic", _("Whatever the hall needs")
    PAIRINGS = "pairings", _("Pairings")
    STANDINGS = "standings", _("Standings")
    BRACKET = "bracket", _("The bracket of the finals")
    STAGE = "stage", _("The stage: the live game and the ceremony")
    ANNOUNCEMENTS = "announcements", _("Announcements")
    WELCOME = "welcome", _("The QR code for phones")


class ProjectorChoice(NamedTuple):
    shows: str = Subject.AUTOMATIC
    is_pinned: bool = False


def choice_for(state: State, projector: int) -> ProjectorChoice:
    stored = state.tournament.projectors.get(str(projector))
    return ProjectorChoice(stored["shows"], stored["is_pinned"]) if stored else ProjectorChoice()


def subjects_of(state: State) -> list[Subject]:
    return [one for one in Subject if one != Subject.BRACKET or state.tournament.finalists]


def is_on_stage(state: State, projector: int, *, of_festival: bool) -> bool:
    """Whether a projector should show the stage in place of its slides.

    Left to itself, it does during the ceremony and during a final that is followed live. A festival's screen
    keeps its slides through a final, since the other tournaments still need their tables.
    """
    shows = choice_for(state, projector).shows
    if shows == Subject.AUTOMATIC:
        has_a_ceremony = ceremony_step(state) is not None or state.tournament.is_in_festival_ceremony
        return has_a_ceremony or (not of_festival and is_a_final_on_stage(state))
    return shows == Subject.STAGE
