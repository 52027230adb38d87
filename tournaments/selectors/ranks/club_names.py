"""The clubs' names that may be of one club, such as « Royan » and « Royan JC », where a prize rests on it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from tournaments import ranking
from tournaments.identity import Agreement, club_key, compare_clubs
from tournaments.models import LogEntry, Prize
from tournaments.models.log_events import LogEvent
from tournaments.selectors.ranks.prizes import prizes_of
from tournaments.selectors.ranks.standings import clubs_counted_for, standing_totals
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State


class ClubPair(NamedTuple):
    """Two names that may be of one club. `usual` is the one that more entrants have."""

    usual: str
    other: str


def clubs_to_ask_about(state: State) -> list[ClubPair]:
    """The near names that nobody has told apart, and whose joining would change a club's prize.

    Three spellings of a club may win only all together, so each pair is also tried with the names near it.
    """
    depth = max((prize.place for prize in prizes_of(state) if prize.kind == Prize.Kind.CLUB), default=0)
    if not depth:
        return []
    club_of = clubs_counted_for(state)
    pairs, now = _near_pairs(state, club_of), _rewarded(state, club_of, depth)
    return [
        pair
        for pair in pairs
        if _rewarded(state, _joined(club_of, [pair]), depth) != now
        or _rewarded(state, _joined(club_of, (one for one in pairs if {*one} & {*pair})), depth) != now
    ]


def _near_pairs(state: State, club_of: Mapping[int, str]) -> list[ClubPair]:
    sizes = Counter(club_of.values())
    names = sorted(sizes, key=lambda name: (-sizes[name], len(name), name))
    apart = [
        {club_key(str(values.get(side))) for side in ("left", "name")} for values in state.rows(_told_apart)
    ]
    return [
        ClubPair(usual, other)
        for index, usual in enumerate(names)
        for other in names[index + 1 :]
        if compare_clubs(usual, other) != Agreement.OTHER and {club_key(usual), club_key(other)} not in apart
    ]


def _told_apart(ids: Collection[int]) -> Iterable[tuple[int, Any]]:
    answers = LogEntry.objects.filter(
        tournament__in=ids, code=LogEvent.CLUBS_TOLD_APART, is_overwritten=False
    )
    return answers.values_list("tournament", "values")


def _joined(club_of: Mapping[int, str], pairs: Iterable[ClubPair]) -> dict[int, str]:
    """Give every club of these pairs one name."""
    names = [name for pair in pairs for name in pair]
    return {number: names[0] if club in names else club for number, club in club_of.items()}


def _rewarded(state: State, club_of: Mapping[int, str], depth: int) -> set[tuple[int, tuple[int, ...]]]:
    """Each rewarded rank, with the entrants whom its certificate names."""
    clubs = ranking.club_standings(standing_totals(state), club_of, scoring_of(state.tournament))
    return {(club.rank, club.entrants) for club in clubs if club.entrants and club.rank <= depth}
