"""A season's table, for its pages, printout, exports and API alike."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from seasons import scoring
from seasons.models import Season
from seasons.rating import Rating
from seasons.scoring import EventResult, Merit, Total
from seasons.selectors.book import SeasonBook, SeasonPerson
from tournaments.identity import club_key
from tournaments.identity.likeness import category_key
from tournaments.ranking import shared_ranks
from tournaments.text import fold_name


@dataclass(frozen=True, slots=True)
class SeasonLine:
    """One person's line in a season's table.

    `figures` holds what each event's column shows. `name` adds the club where two people have the same name.
    """

    rank: int
    person: SeasonPerson
    name: str
    club: str
    category: str
    merit: Merit
    total: Total
    results: Mapping[int, EventResult]
    figures: Mapping[int, float]
    rating: Rating | None


@dataclass(frozen=True, slots=True)
class ClubLine:
    rank: int
    club: str
    merit: Merit
    players: int


def table(book: SeasonBook) -> list[SeasonLine]:
    """Return the season's table: everyone with a result, the unlisted included.

    A season that is ranked by rating leaves out those who have no rating.
    """
    if (key := f"table in {get_language()}") not in book.cache:
        book.cache[key] = _lines(book, Season.Ranking(book.season.ranking))
    lines: list[SeasonLine] = book.cache[key]
    return lines


def rating_table(book: SeasonBook) -> list[SeasonLine]:
    return _lines(book, Season.Ranking.RATING)


def listed(lines: list[SeasonLine]) -> list[SeasonLine]:
    """Leave out the unlisted people. The others keep their ranks, so nobody is shown to win who did not."""
    return [line for line in lines if not line.person.is_unlisted]


def of_category(lines: list[SeasonLine], category: str) -> list[SeasonLine]:
    among = ((line, line.rank) for line in lines if category_key(line.category) == category_key(category))
    return [replace(line, rank=rank) for line, rank in shared_ranks(among)] if category else lines


def categories(book: SeasonBook) -> list[str]:
    spellings = {category_key(line.category): line.category for line in listed(table(book)) if line.category}
    return [spellings[key] for key in sorted(spellings)]


def club_table(book: SeasonBook) -> list[ClubLine]:
    """Rank the clubs by their best members.

    A result counts for the club that the player had at that event. A rating counts for their latest club.
    """
    ranking, members, spellings = Season.Ranking(book.season.ranking), defaultdict(list), {}
    for line in table(book):
        by_club: dict[str, dict[int, EventResult]] = defaultdict(dict)
        for event, result in line.results.items():
            club = line.club if ranking == Season.Ranking.RATING else result.club or line.club
            spellings[club_key(club)] = club
            by_club[club_key(club)][event] = result
        for key, results in by_club.items():
            members[key].append(_merit(ranking, _total(book, results, ranking), line.rating))
    merits = {key: scoring.club_merit(members[key]) for key in sorted(members) if key}
    return [
        ClubLine(rank, spellings[key], merits[key], len(members[key])) for key, rank in scoring.ranked(merits)
    ]


def _distinct_names(names: Mapping[int, str], clubs: Mapping[int, str]) -> dict[int, str]:
    """Return each person's name to show. Namesakes get their club and, within one club, a number."""
    namesakes = Counter(map(fold_name, names.values()))
    keys = {pk: (fold_name(name), club_key(clubs[pk])) for pk, name in names.items()}
    in_club, counted, shown = Counter(keys.values()), Counter[str](), dict(names)
    for pk in sorted(pk for pk in names if namesakes[keys[pk][0]] > 1):
        marks = [clubs[pk]] if clubs[pk] else []
        if in_club[keys[pk]] > 1:
            counted[keys[pk][0]] += 1
            marks.append(_("namesake %(number)s") % {"number": counted[keys[pk][0]]})
        shown[pk] += f" ({', '.join(marks)})" if marks else ""
    return shown


def _lines(book: SeasonBook, ranking: Season.Ranking) -> list[SeasonLine]:
    results, by_rating = results_by_person(book), ranking == Season.Ranking.RATING
    ratings = book.ratings.latest if by_rating else {}
    people = [pk for pk in book.people if pk in results and (pk in ratings or not by_rating)]
    totals = {pk: _total(book, results[pk], ranking) for pk in people}
    merits = {pk: _merit(ranking, totals[pk], ratings.get(pk)) for pk in people}
    figures = _figures(book, results, ranking)
    clubs = {
        pk: next((result.club for result in reversed(theirs.values()) if result.club), "")
        for pk, theirs in results.items()
    }
    names = _distinct_names({pk: book.people[pk].name for pk in results}, clubs)
    lines = []
    for pk, rank in scoring.ranked(merits):
        person, latest_first = book.people[pk], list(results[pk].values())[::-1]
        category = next((result.category for result in latest_first if result.category), "")
        name, club = names[pk], clubs[pk]
        lines.append(
            SeasonLine(
                rank,
                person,
                name,
                club,
                category,
                merits[pk],
                totals[pk],
                results[pk],
                figures[pk],
                ratings.get(pk),
            )
        )
    return lines


def results_by_person(book: SeasonBook) -> dict[int, dict[int, EventResult]]:
    """Return each person's results by event, in the order of the events."""
    points_for, scale = lru_cache(None)(scoring.points_for), tuple(book.season.scale)
    results: dict[int, dict[int, EventResult]] = defaultdict(dict)
    for event in book.counted:
        for member_id, place, sharing, field, wins, spread, games in event.places:
            if not (person := book.person_of(member_id)):
                continue
            entry, points = book.entries[member_id], points_for(place, sharing, field, scale)
            result = EventResult(place, field, points, wins, spread, games, entry.club, entry.category)
            # Someone who stood in for two entrants has the better place, and all their games.
            if better := results[person].get(event.id):
                result = better._replace(
                    wins=better.wins + wins, spread=better.spread + spread, games=better.games + games
                )
            results[person][event.id] = result
    return dict(results)


def _figures(
    book: SeasonBook, results: Mapping[int, Mapping[int, EventResult]], ranking: Season.Ranking
) -> Mapping[int, Mapping[int, float]]:
    if ranking != Season.Ranking.RATING:
        by_wins = ranking == Season.Ranking.WINS
        return {
            pk: {event: one.wins if by_wins else one.points for event, one in own.items()}
            for pk, own in results.items()
        }
    after: dict[Any, dict[Any, float]] = defaultdict(dict)
    for event, person, rating in book.ratings.after_each_event():
        after[person][event] = rating.value
    return after


def _total(book: SeasonBook, results: Mapping[int, EventResult], ranking: Season.Ranking) -> Total:
    best = None if ranking == Season.Ranking.RATING else book.season.best_results
    return scoring.total_of(results, best, by_wins=ranking == Season.Ranking.WINS)


def _merit(ranking: Season.Ranking, total: Total, rating: Rating | None) -> Merit:
    if rating:
        return (rating.value,)
    return (total.wins, total.spread) if ranking == Season.Ranking.WINS else (total.points,)
