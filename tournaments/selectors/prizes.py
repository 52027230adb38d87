from dataclasses import dataclass

from tournaments import ranking
from tournaments.models import Prize
from tournaments.selectors.finals import final_places
from tournaments.selectors.records import records
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.standings import last_counted_round, members_of
from tournaments.selectors.state import State, cached_per_state
from tournaments.text import fold_name


@dataclass(frozen=True)
class Award:
    """Tied winners share a prize. `value` is the record's figure."""

    prize: Prize
    winners: list[RosterEntrant]
    value: int | None = None


@cached_per_state
def awards(state: State) -> list[Award]:
    """The prize list as the results stand."""
    prizes = list(Prize.objects.filter(tournament=state.tournament))
    won = ranking.award(
        [ranking.PrizePlace(prize.pk, _contest(prize), prize.place) for prize in prizes],
        {_contest(prize): _candidates(state, prize) for prize in prizes},
        state.tournament.one_prize_each,
    )
    return [_award(state, prize, won[prize.pk]) for prize in prizes]


def _contest(prize: Prize) -> str:
    return f"{prize.kind}:{fold_name(prize.category)}"


def _candidates(state: State, prize: Prize) -> list[tuple[int, int]]:
    if prize.kind == Prize.Kind.PLACE:
        places = final_places(state) if last_counted_round(state) else []
    else:
        places = [(record.entrant.number, record.rank) for record in records(state)[prize.kind]]
    return ranking.places_among(places, members_of(state, prize.category)) if prize.category else places


def _award(state: State, prize: Prize, numbers: tuple[int, ...]) -> Award:
    winners = [state.entrants[number] for number in numbers]
    if prize.kind == Prize.Kind.PLACE or not winners:
        return Award(prize, winners)
    return Award(
        prize, winners, next(one.value for one in records(state)[prize.kind] if one.entrant in winners)
    )
