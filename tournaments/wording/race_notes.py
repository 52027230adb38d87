"""The sentences that sum up the race, above the standings."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.ranking import Chance
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks import race
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State
from tournaments.wording import labels

NAMED_AT_MOST = 4


def race_sentences(state: State) -> list[str]:
    """Sum up the race for the title, or for the finals. It is empty where no prospect is shown."""
    if not race.prospects(state):
        return []
    rivals = _finals_race(state) if state.tournament.finalists else _title_race(state)
    return [*_rounds_left(state), *rivals]


def _rounds_left(state: State) -> list[str]:
    rounds = race.rounds_to_finish(state)
    if rounds > 1:
        return [_("%(count)s rounds to go.") % {"count": rounds}]
    if not rounds:
        return []
    return [_("Last round.") if schedule.is_qualifying_paired(state) else _("One round to go.")]


def _title_race(state: State) -> list[str]:
    if sure := _with_chance(state, "title", Chance.SURE):
        return [
            ngettext(
                "%(name)s can no longer be caught, and wins the tournament.",
                "%(name)s can no longer be caught, and win the tournament.",
                labels.subjects(sure[0]),
            )
            % {"name": sure[0]}
        ]
    rivals = _with_chance(state, "title", Chance.OPEN)
    if len(rivals) > NAMED_AT_MOST:
        return [_("%(count)s entrants can still win the tournament.") % {"count": len(rivals)}]
    # A lone rival gets no sentence: they are unsure only because someone who withdrew could come back.
    sentence = _("%(names)s can still win the tournament.")
    return [sentence % {"names": labels.listed(rivals)}] if len(rivals) > 1 else []


def _finals_race(state: State) -> list[str]:
    rivals = len(_with_chance(state, "finals", Chance.OPEN))
    places = state.tournament.finalists - len(_with_chance(state, "finals", Chance.SURE))
    if not 0 < places < rivals:
        return []
    sentence = ngettext(
        "%(rivals)s entrants are in the running for %(count)s place in the finals.",
        "%(rivals)s entrants are in the running for %(count)s places in the finals.",
        places,
    )
    return [sentence % {"rivals": rivals, "count": places}]


def _with_chance(state: State, goal: str, chance: Chance) -> list[RosterEntrant]:
    return [
        state.entrants[number]
        for number, one in race.prospects(state).items()
        if getattr(one, goal) == chance
    ]
