"""How far a tournament has got, and the one thing to do next."""

from enum import StrEnum

from django.db.models import Count, Q

from tournaments.models import Pairing, Result, Round, Tournament
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.evidence.open_matters import in_the_way, open_matters
from tournaments.selectors.rounds.schedule import finals_come_next, is_all_paired
from tournaments.selectors.state import State


class NextStep(StrEnum):
    ENTER_PLAYERS = "enter-players"
    PLAY_FREELY = "play-freely"
    PAIR = "pair"
    PAIR_FINALS = "pair-finals"
    PUBLISH = "publish"
    ENTER_RESULTS = "enter-results"
    SETTLE = "settle"
    GIVE_PRIZES = "give-prizes"
    NOTHING = "nothing"


def is_finished(state: State) -> bool:
    """Whether the prizes are final: nothing is open, or the organiser has closed it as it stands."""
    return state.tournament.closed or not open_matters(state)


def is_finished_after(write: Aftermath) -> bool:
    """Tell `is_finished` after a write, in two small queries at most while a round is being played."""
    if not (tournament := write.tournament) or tournament.closed:
        return True
    if tournament.is_free_play:
        return tournament.play_has_ended and is_finished(write.state)
    if not (latest := Round.objects.filter(tournament=tournament).last()) or not latest.published:
        return False
    confirmed = Q(results__is_current=True, results__status=Result.Status.CONFIRMED)
    counts = Pairing.objects.filter(round=latest).aggregate(
        games=Count("pk", distinct=True), confirmed=Count("pk", filter=confirmed)
    )
    return counts["games"] == counts["confirmed"] and is_finished(write.state)


def next_step(state: State) -> NextStep:
    if state.tournament.closed:
        return NextStep.NOTHING
    if state.tournament.is_free_play and not state.tournament.play_has_ended:
        return NextStep.PLAY_FREELY
    # Unlike a qualifying round, the finals cannot be paired around a missing result.
    if state.draft and not (state.missing and (state.draft.is_finals or finals_come_next(state))):
        return NextStep.PUBLISH
    if state.missing:
        return NextStep.ENTER_RESULTS
    if in_the_way(state):
        return NextStep.SETTLE
    if is_all_paired(state):
        return NextStep.GIVE_PRIZES
    if len(state.active) < 2 and not state.published:
        return NextStep.ENTER_PLAYERS
    return NextStep.PAIR_FINALS if finals_come_next(state) else NextStep.PAIR


def round_robin_would_suit(state: State) -> bool:
    """Whether a Swiss plans so many rounds that nearly everyone would meet anyway."""
    tournament, field = state.tournament, len(state.active)
    is_open_choice = tournament.format == Tournament.Format.SWISS and not state.rounds and field > 2
    return is_open_choice and state.planned_rounds >= field - 2
