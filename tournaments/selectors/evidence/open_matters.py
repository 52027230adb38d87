"""Everything that keeps a tournament's prizes provisional.

The desk's next step, the prize list, the certificates and the press text all draw on this one list.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.models import Job, Result, Round
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.evidence import carried_evidence, photo_evidence, stakes
from tournaments.selectors.evidence.doubts import (
    RECORDS_ON_WORDS,
    UNKNOWN,
    Doubt,
    doubt_of_findings,
    together,
)
from tournaments.selectors.evidence.live_evidence import doubts_from_live_moves
from tournaments.selectors.ranks.club_names import ClubPair, clubs_to_ask_about
from tournaments.selectors.ranks.prizes import competing_for, prizes_of
from tournaments.selectors.ranks.records import untyped_in_records
from tournaments.selectors.results import findings
from tournaments.selectors.results.tallies import tallies_of
from tournaments.selectors.rounds import schedule
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


class MatterKind(StrEnum):
    """The kinds of open matter. The API gives these values to scripts."""

    ROUNDS_TO_PLAY = "rounds-to-play"
    MISSING_RESULTS = "missing-results"
    DISPUTES = "disputes"
    NO_GAME = "no-game"
    UNMET_PAIRS = "unmet-pairs"
    RULINGS = "rulings"
    PHOTOS = "photos"
    LIVE_MOVES = "live-moves"
    ELSEWHERE = "evidence-elsewhere"
    WORD_LIST = "word-list"
    CLUB_NAMES = "club-names"
    UNTYPED_SHEETS = "untyped-sheets"
    RECHECK = "recheck"


def _doubts_from_findings(state: State) -> dict[Game, Doubt]:
    queued = (game for game in findings.queue(state) if game.is_confirmed)
    return {game: doubt_of_findings(tally) for game, tally in tallies_of(state, queued).items()}


def _doubts_from_the_missing_list(state: State) -> dict[Game, Doubt]:
    """Cast doubt on each game that was checked without the tournament's own word list.

    That list could refuse any word that the default dictionary let through.
    """
    if not state.tournament.missing_word_list:
        return {}
    results = Result.objects.filter(pairing__round__tournament=state.tournament, sheet__awaits_word_list=True)
    awaiting = set(results.values_list("sheet", flat=True))
    judged = (game for game in state.games if game.is_confirmed and not findings.only_informs(state, game))
    return {game: UNKNOWN for game in judged if game.sheet_id in awaiting}


# Every feature that holds evidence about a game, beside its result, has a line here.
EVIDENCE: dict[MatterKind, Callable[[State], dict[Game, Doubt]]] = {
    MatterKind.RULINGS: _doubts_from_findings,
    MatterKind.PHOTOS: photo_evidence.doubts_from_photos,
    MatterKind.LIVE_MOVES: doubts_from_live_moves,
    MatterKind.ELSEWHERE: carried_evidence.doubts_from_elsewhere,
    MatterKind.WORD_LIST: _doubts_from_the_missing_list,
}


@dataclass(frozen=True)
class OpenMatter:
    """One thing that is still open, with the games, round or entrants that it concerns.

    `unplaced` counts the photos that have no game yet. `clubs` are two names that may be of one club.
    """

    kind: MatterKind
    games: Sequence[Game] = ()
    round: Round | None = None
    entrants: Sequence[RosterEntrant] = ()
    unplaced: int = 0
    clubs: ClubPair | None = None


@cached_per_state
def open_matters(state: State) -> list[OpenMatter]:
    return list(_open_matters(state))


def in_the_way(state: State) -> list[OpenMatter]:
    """The matters to settle before the next round or the prizes. No finding holds up a qualifying round."""
    matters = [one for one in open_matters(state) if one.kind != MatterKind.ROUNDS_TO_PLAY]
    if not schedule.is_qualifying_paired(state):
        return [one for one in matters if one.kind == MatterKind.NO_GAME]
    if schedule.finals_come_next(state):
        return [one for one in matters if one.kind not in (MatterKind.UNTYPED_SHEETS, MatterKind.CLUB_NAMES)]
    return matters


def _open_matters(state: State) -> Iterator[OpenMatter]:
    if state.draft or not schedule.is_all_paired(state):
        yield OpenMatter(MatterKind.ROUNDS_TO_PLAY)
    if state.missing:
        yield OpenMatter(MatterKind.MISSING_RESULTS, state.missing)
    if contested := [game for game in state.games if game.contested]:
        yield OpenMatter(MatterKind.DISPUTES, contested)
    for round_, entrants in schedule.owed_a_game(state):
        yield OpenMatter(MatterKind.NO_GAME, round=round_, entrants=entrants)
    # What follows can only be told, and only matters, once no qualifying round is left to pair.
    if not schedule.is_qualifying_paired(state):
        return
    if schedule.unmet_pairs(state).total:
        yield OpenMatter(MatterKind.UNMET_PAIRS)
    yield from _unsettled_evidence(state)
    for clubs in clubs_to_ask_about(state):
        yield OpenMatter(MatterKind.CLUB_NAMES, clubs=clubs)
    if games := _untyped_for_a_prize(state):
        yield OpenMatter(MatterKind.UNTYPED_SHEETS, games)
    if (job := findings.last_recheck(state)) and job.state != Job.State.DONE:
        yield OpenMatter(MatterKind.RECHECK)


def _unsettled_evidence(state: State) -> Iterator[OpenMatter]:
    held = {kind: doubts_of(state) for kind, doubts_of in EVIDENCE.items()}
    moving = stakes.could_move_a_prize(state, together(held.values()))
    for kind, doubts in held.items():
        if games := [
            game for game, doubt in doubts.items() if game in moving and doubt.changes_anything_in(game)
        ]:
            yield OpenMatter(kind, games)
    if count := photo_evidence.count_without_a_game(state):
        yield OpenMatter(MatterKind.PHOTOS, unplaced=count)
    if count := state.tournament.photos_elsewhere:
        yield OpenMatter(MatterKind.ELSEWHERE, unplaced=count)


def _untyped_for_a_prize(state: State) -> list[Game]:
    contenders = {
        number
        for prize in prizes_of(state)
        if prize.kind in RECORDS_ON_WORDS
        for number in competing_for(state, prize)
    }
    return [
        game
        for game in (untyped_in_records(state) if contenders else ())
        if any(entrant.number in contenders for entrant in game.entrants)
    ]
