"""One person's season: their events, their opponents, their best games and words, and their rating."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.engine import SIDES, Side
from games.tally import SheetTally
from seasons.rating import Rating
from seasons.scoring import EventResult
from seasons.selectors.book import SeasonBook, SeasonEvent, SeasonPerson
from seasons.selectors.table import SeasonLine, results_by_person, table
from tournaments.models import Result

BEST_SHOWN = 5


class OwnGame(NamedTuple):
    id: int
    event: SeasonEvent
    side: Side
    opponent: SeasonPerson
    score: int
    opponent_score: int


class Rivalry(NamedTuple):
    opponent: SeasonPerson
    won: int
    drawn: int
    lost: int
    spread: int


@dataclass(frozen=True)
class PersonHistory:
    """What a person's page shows of one season. Only the rating `curve` reaches into earlier seasons."""

    person: SeasonPerson
    line: SeasonLine | None
    results: list[tuple[SeasonEvent, EventResult]]
    rivalries: list[Rivalry]
    best_games: list[OwnGame]
    best_words: list[tuple[str, OwnGame]]
    curve: list[tuple[SeasonEvent, Rating]]


def history_of(book: SeasonBook, person_id: int) -> PersonHistory | None:
    """Gather a person's history, or return None if they have no public page in this season."""
    results = results_by_person(book).get(person_id)
    if not results or not book.people[person_id].has_page:
        return None
    games = list(_games(book, person_id))
    events: dict[Hashable, SeasonEvent] = {event.id: event for event in book.history}
    return PersonHistory(
        person=book.people[person_id],
        line=next((line for line in table(book) if line.person.id == person_id), None),
        results=[(events[pk], result) for pk, result in results.items()],
        rivalries=_rivalries(games),
        best_games=sorted(games, key=lambda game: -game.score)[:BEST_SHOWN],
        best_words=_best_words(games),
        curve=[
            (events[pk], rating) for pk, one, rating in book.ratings.after_each_event() if one == person_id
        ],
    )


def _games(book: SeasonBook, person_id: int) -> Iterator[OwnGame]:
    for event in book.counted:
        for first, second, first_score, second_score, pk in book.games[event.id]:
            if first == person_id:
                yield OwnGame(pk, event, "A", book.people[second], first_score, second_score)
            elif second == person_id:
                yield OwnGame(pk, event, "B", book.people[first], second_score, first_score)


def _rivalries(games: list[OwnGame]) -> list[Rivalry]:
    margins = defaultdict(list)
    for game in games:
        if not game.opponent.is_unlisted:
            margins[game.opponent].append(game.score - game.opponent_score)
    return [
        Rivalry(opponent, sum(one > 0 for one in own), own.count(0), sum(one < 0 for one in own), sum(own))
        for opponent, own in sorted(margins.items(), key=lambda item: (-len(item[1]), item[0].surname))
    ]


def _best_words(games: list[OwnGame]) -> list[tuple[str, OwnGame]]:
    """List the person's longest undoubted words, each with its game. Among equals, the latest come first."""
    by_id, words = {game.id: game for game in games}, dict[str, OwnGame]()
    typed = Result.objects.filter(pairing__in=by_id, is_current=True, sheet__has_words=True).order_by(
        "-pairing"
    )
    for pairing_id, stored in typed.filter(sheet__stored_tally__isnull=False).values_list(
        "pairing", "sheet__stored_tally"
    ):
        game = by_id[pairing_id]
        for word in SheetTally.from_json(stored).boards[SIDES.index(game.side)].fine_words:
            words.setdefault(word, game)
    return sorted(words.items(), key=lambda item: -len(item[0]))[:BEST_SHOWN]
