"""Who can still come first, reach the finals or take a prize for a place, and who is sure to."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .bounds import Race
from .prizes import PrizePlace


class Chance(StrEnum):
    NONE = "none"
    OPEN = "open"
    SURE = "sure"


class Prospect(NamedTuple):
    """What an entrant can still win.

    `title` is first place outright, so it is NONE where finals decide that. `contests` names the contests in
    which the entrant can take a prize. `is_out_of_reach` says that their place in the qualifying rounds can
    no longer change, and is not the last.
    """

    title: Chance = Chance.NONE
    finals: Chance = Chance.NONE
    prize: Chance = Chance.NONE
    contests: frozenset[str] = frozenset()
    is_out_of_reach: bool = False

    @property
    def is_in_the_running(self) -> bool:
        return any(chance != Chance.NONE for chance in (self.title, self.finals, self.prize))

    @property
    def is_uncatchable(self) -> bool:
        """Whether they have won something, and have nothing left to play for."""
        return self.is_out_of_reach and Chance.SURE in (self.title, self.finals, self.prize)


@dataclass(frozen=True)
class Stakes:
    """What a tournament is played for: places in the finals, and prizes.

    `members` gives the entrants of each contest that rewards places. A prize in any other contest is for a
    record.
    """

    finalists: int
    prizes: Sequence[PrizePlace]
    members: Mapping[str, Set[int]]
    one_each: bool
    # Only those who took part have a place, and only those who have not withdrawn go to the finals.
    took_part: Set[int]
    withdrawn: Set[int]


def prospects(race: Race, stakes: Stakes) -> dict[int, Prospect]:
    everyone = set(race.entrants)
    finals = _finals_chances(race, stakes) if stakes.finalists else dict.fromkeys(everyone, Chance.NONE)
    titles = (
        {} if stakes.finalists else _chances_of_the_top(1, _places(race, stakes, everyone, finals), stakes)
    )
    contests, sure_of_a_prize = _prize_chances(race, stakes, finals)
    best, last = race.best_ranks(everyone, everyone), race.last_places(everyone, everyone)
    return {
        entrant: Prospect(
            title=titles.get(entrant, Chance.NONE),
            finals=finals[entrant],
            prize=_chance(entrant in contests, entrant in sure_of_a_prize),
            contests=frozenset(contests.get(entrant, ())),
            is_out_of_reach=best[entrant] == last[entrant] < len(everyone),
        )
        for entrant in race.entrants
    }


def _chance(is_possible: bool, is_sure: bool) -> Chance:
    return Chance.SURE if is_sure else Chance.OPEN if is_possible else Chance.NONE


def _chances_of_the_top(count: int, places: Mapping[int, range], stakes: Stakes) -> dict[int, Chance]:
    return {
        entrant: _chance(own[0] <= count, own[-1] <= count and entrant in stakes.took_part)
        for entrant, own in places.items()
    }


def _spans(race: Race, entrants: Set[int], sure_rivals: Set[int], rivals: Set[int]) -> dict[int, range]:
    """The places that each can take or share, against rivals of whom only some are sure to count."""
    best, last = race.best_ranks(entrants, sure_rivals), race.last_places(entrants, rivals)
    return {entrant: range(best[entrant], last[entrant] + 1) for entrant in entrants}


def _finals_chances(race: Race, stakes: Stakes) -> dict[int, Chance]:
    """Give each entrant's chance of reaching the finals.

    Until the qualifying rounds are over, someone who withdrew may come back, and someone who has not played
    yet may still play.
    """
    everyone = set(race.entrants)
    present = everyone - stakes.withdrawn
    rivals = present if race.is_over else everyone
    places = _spans(race, rivals, present & stakes.took_part, rivals)
    chances = dict.fromkeys(everyone, Chance.NONE) | _chances_of_the_top(stakes.finalists, places, stakes)
    return chances | {one: Chance.OPEN for one in stakes.withdrawn if chances[one] == Chance.SURE}


def _places(race: Race, stakes: Stakes, members: Set[int], finals: Mapping[int, Chance]) -> dict[int, range]:
    """The final places among `members` that each can take or share. Finalists come first, in any order."""
    places = _spans(race, members, members & stakes.took_part, members)
    finalists = min(stakes.finalists, sum(finals[one] != Chance.NONE for one in members))
    for entrant, own in places.items():
        best, last = own[0], own[-1]
        if entrant in stakes.withdrawn:
            last = min(last + finalists, len(members))
        if finals[entrant] != Chance.NONE:
            best, last = 1, max(last, finalists)
        places[entrant] = range(best, last + 1)
    return places


def _prize_chances(
    race: Race, stakes: Stakes, finals: Mapping[int, Chance]
) -> tuple[dict[int, set[str]], set[int]]:
    """The contests in which each entrant can take a prize, and those who are sure of one."""
    contests: dict[int, set[str]] = defaultdict(set)
    rewarded: dict[str, list[int]] = defaultdict(list)
    places = {contest: _places(race, stakes, members, finals) for contest, members in stakes.members.items()}
    follows_a_record = False
    for prize in stakes.prizes:
        if prize.contest not in places:
            follows_a_record = True
            continue
        rewarded[prize.contest].append(prize.place)
        members, lowest = places[prize.contest], prize.place
        if stakes.one_each:
            # A prize passes over those who hold an earlier one, and any number of them can share a record.
            served = sum(bool(contests.get(one, set()) - {prize.contest}) for one in members)
            lowest = len(members) if follows_a_record else _last_covered(rewarded[prize.contest]) + served
        for entrant, own in members.items():
            if own[0] <= lowest and prize.place <= own[-1]:
                contests[entrant].add(prize.contest)
    return contests, {
        entrant
        for contest, members in places.items()
        for entrant, own in members.items()
        if entrant in stakes.took_part and _is_within(own, rewarded[contest])
    }


def _last_covered(places: Sequence[int]) -> int:
    """Give the last place that prizes for these places reach.

    Merged categories can leave two prizes for one place, and the second then reaches one place further.
    """
    return max(places) + len(places) - len(set(places))


def _is_within(places: range, rewarded: Collection[int]) -> bool:
    return all(place in rewarded for place in places)
