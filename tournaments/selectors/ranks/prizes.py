"""A tournament's prizes, and who wins each as the results stand."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tournaments import ranking
from tournaments.identity import club_key
from tournaments.models import Prize
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals.knockout import final_places
from tournaments.selectors.ranks.records import ranked_for
from tournaments.selectors.ranks.standings import club_standings, last_counted_round, members_of
from tournaments.selectors.state import State, cached_per_state
from tournaments.text import fold_name


@dataclass(frozen=True)
class WinningClub:
    """A club on a prize list, with the entrants whose results counted for it."""

    name: str
    counted: tuple[RosterEntrant, ...]

    def __str__(self) -> str:
        return self.name


Laureate = RosterEntrant | WinningClub


@dataclass(frozen=True)
class Award:
    """A prize and who gets it: `winners` or, for a club's prize, `clubs`. `value` is the record's figure.

    Tied winners share the prizes of all the places that they cover, and `tied_for` is the best of those.
    Winners are named after those who played, so compare them by number.
    """

    prize: Prize
    winners: list[RosterEntrant]
    value: int | None = None
    tied_for: Prize | None = None
    clubs: Sequence[WinningClub] = ()

    @property
    def laureates(self) -> list[Laureate]:
        return [*self.winners, *self.clubs]

    @property
    def holders(self) -> list[int] | list[str]:
        """The laureates in a form that can be compared between two readings of the tournament."""
        return sorted(one.number for one in self.winners) or sorted(club_key(one.name) for one in self.clubs)

    @property
    def certified(self) -> list[Laureate]:
        """Who gets a certificate for this prize. Tied winners get one each, for the best that they share."""
        return self.laureates if self.tied_for in (None, self.prize) else []


@cached_per_state
def prizes_of(state: State) -> list[Prize]:
    return state.rows(_prizes)


def _prizes(ids: Collection[int]) -> Iterator[tuple[int, Prize]]:
    return ((prize.tournament_id, prize) for prize in Prize.objects.filter(tournament__in=ids))


@cached_per_state
def awards(state: State) -> list[Award]:
    """The prize list as the results stand."""
    prizes = prizes_of(state)
    won = ranking.award(
        [ranking.PrizePlace(prize.pk, contest_of(prize), prize.place) for prize in prizes],
        {contest_of(prize): _candidates(state, prize) for prize in prizes},
        state.tournament.one_prize_each,
    )
    return [_award(state, prize, won) for prize in prizes]


def competing_for(state: State, prize: Prize) -> Collection[int]:
    return members_of(state, prize.category) if prize.category else [one.number for one in state.participants]


def contest_of(prize: Prize) -> str:
    return f"{prize.kind}:{fold_name(prize.category)}"


def earned_places(state: State) -> list[tuple[int, int]]:
    """The (entrant number, place) of those who took part, once a game has counted."""
    return ranking.places_among(final_places(state), state.took_part if last_counted_round(state) else ())


@cached_per_state
def as_last_played(state: State, number: int) -> RosterEntrant:
    """Name an entrant for a prize or a final place. A substitute has earned none until they have played."""
    entrant, rounds = state.entrants[number], state.took_part.get(number)
    return entrant.in_round(rounds[-1]) if rounds else entrant


@cached_per_state
def _clubs(state: State) -> dict[int, tuple[WinningClub, int]]:
    """Give the clubs that can win a prize, each with its rank.

    Keys are negative, unlike entrants' numbers.
    """
    ranked = (club for club in club_standings(state) if club.entrants and last_counted_round(state))
    return {
        -key: (WinningClub(club.club, tuple(as_last_played(state, one) for one in club.entrants)), club.rank)
        for key, club in enumerate(ranked, 1)
    }


def _candidates(state: State, prize: Prize) -> list[tuple[int, int]]:
    if prize.kind == Prize.Kind.CLUB:
        return [(key, rank) for key, (_club, rank) in _clubs(state).items()]
    if prize.kind == Prize.Kind.PLACE:
        places = earned_places(state)
    else:
        places = [(record.entrant.number, record.rank) for record in ranked_for(state, prize.kind)]
    return ranking.places_among(places, members_of(state, prize.category)) if prize.category else places


def _award(state: State, prize: Prize, won: Mapping[int, tuple[int, ...]]) -> Award:
    tied_for = None
    if len(won[prize.pk]) > 1:
        shared = (
            one
            for one in prizes_of(state)
            if (contest_of(one), won[one.pk]) == (contest_of(prize), won[prize.pk])
        )
        tied_for = min(shared, key=lambda one: one.place)
    if prize.kind == Prize.Kind.CLUB:
        return Award(prize, [], tied_for=tied_for, clubs=[_clubs(state)[key][0] for key in won[prize.pk]])
    if prize.kind == Prize.Kind.PLACE:
        return Award(prize, [as_last_played(state, number) for number in won[prize.pk]], tied_for=tied_for)
    held = [one for one in ranked_for(state, prize.kind) if one.entrant.number in won[prize.pk]]
    return Award(prize, [one.holder for one in held], held[0].value if held else None, tied_for)
