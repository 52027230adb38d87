"""What a season stores of one tournament: its places and its games.

A summary names members, not people, so merging or renaming people does not outdate it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from tournaments.models import Member, Pairing, Result, Round
from tournaments.ranking import places_among
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.entrants.roster import PublicPlayer, RosterEntrant
from tournaments.selectors.finals import knockout
from tournaments.selectors.ranks import standings
from tournaments.selectors.rounds import schedule
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State

# Raise it when a change of the code would change any stored summary.
SUMMARY_VERSION = 4


class Summary(NamedTuple):
    """A tournament's places and games, as lists that JSON can hold.

    Both are empty until the tournament's results are all in or, in free play, until its first result.
    A place is [member, place, entrants who share it, entrants who played, wins, spread, games].
    A game is [its id, first member, second member, first score, second score], between lone players only.
    """

    places: list[list[Any]]
    games: list[list[int]]


def summary_of(aftermath: Aftermath) -> Summary:
    """Summarise a tournament, from the reading that a write shares with all its listeners."""
    if not (tournament := aftermath.tournament):
        return Summary([], [])
    confirmed = Result.objects.filter(pairing=OuterRef("pk"), is_current=True, status=Result.Status.CONFIRMED)
    published = Pairing.objects.filter(round__tournament=tournament, round__published=True)
    # Free play counts game by game, so that a game under way never takes the night out of the table.
    counts_as_it_goes = tournament.is_free_play and not tournament.finalists
    # A result is still missing. This is the usual case during play, so spare reading the tournament.
    if not (tournament.closed or counts_as_it_goes) and published.filter(~Exists(confirmed)).exists():
        return Summary([], [])
    if not _is_all_in(state := aftermath.state):
        return Summary([], [])
    rows = Member.objects.filter(entrant__tournament=tournament).values_list(
        "entrant", "place", "first_round", "pk"
    )
    ids = {(entrant, place, first_round): pk for entrant, place, first_round, pk in rows}

    def member_id(entrant: RosterEntrant, player: PublicPlayer) -> int:
        return ids[entrant.id, player.place, player.first_round]

    places = [[member_id(entrant, player), *figures] for entrant, player, figures in _places(state)]
    games = []
    for game in state.games:
        sides = [(one, one.in_round(game.round).players) for one in game.entrants]
        if game.is_played and all(len(players) == 1 for _entrant, players in sides):
            games.append([game.id, *(member_id(one, players[0]) for one, players in sides), *game.score])
    return Summary(places, games)


def _is_all_in(state: State) -> bool:
    tournament = state.tournament
    if not any(game.is_confirmed and game.second for game in state.games):
        return False
    if tournament.closed or (schedule.is_all_paired(state) and not state.draft):
        return True
    if tournament.finalists or state.draft:
        return False
    # Free play, and imported results with no number of rounds, have no known end to wait for.
    is_imported = all(round_.method == Round.Method.IMPORTED for round_ in state.rounds)
    return tournament.is_free_play or (is_imported and not (tournament.planned_rounds or tournament.cycles))


def _places(state: State) -> Iterator[tuple[RosterEntrant, PublicPlayer, list[float]]]:
    """Yield each player who took part, with their figures for the summary.

    A team's players all have its place, but only the wins and spread of the rounds that they played for it.
    """
    scoring, lines = scoring_of(state.tournament), standings.lines_by_number(state)
    places = places_among(knockout.final_places(state), state.took_part)
    sharing = Counter(place for _number, place in places)
    for number, place in places:
        entrant = state.entrants[number]
        for player in entrant.members:
            own = [one for round_, one in lines[number].totals.outcomes.items() if player.plays_in(round_)]
            if any(map(player.plays_in, state.took_part[number])):
                wins = sum(scoring.worth(one.kind)[0] for one in own)
                totals = [wins, sum(one.spread for one in own), sum(one.was_played for one in own)]
                yield entrant, player, [place, sharing[place], len(places), *totals]
