"""The projector's slides for one tournament. Long lists are shared out between columns and pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.drawn_bracket import bracket_in_large
from tournaments.selectors.finals.final_ranking import final_ranking_of
from tournaments.selectors.hall.next_start import NextStart, is_still_to_begin, start_for_the_hall
from tournaments.selectors.hall.programme import ProgrammeLine, Progress, programme
from tournaments.selectors.ranks import standings
from tournaments.selectors.ranks.completeness import are_provisional, missing_from_standings
from tournaments.selectors.ranks.podium import podium
from tournaments.selectors.results import cards
from tournaments.selectors.rounds import free_play
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.stage.selectors import ceremony
from tournaments.stage.selectors.projectors import Subject
from tournaments.wording.race_words import RaceMark, race_marks

ROWS = 16
RANKINGS = ("standings", "qualifying", "places")
# The numbers of rows for which screen.css has a size of type.
HEIGHTS = (9, 12, ROWS)
MOST_COLUMNS = {"pairings": 3, "waiting": 3, "standings": 2, "places": 2, "qualifying": 2, "missing": 1}
# Three columns would shrink longer names until the back of the hall could not read them.
LONGEST_IN_THREE_COLUMNS = 28


@dataclass(frozen=True)
class Slide:
    state: State
    kind: str
    columns: Sequence[Any] = ()
    page: int = 1
    pages: int = 1
    rows: int = ROWS

    @cached_property
    def marks(self) -> dict[int, RaceMark]:
        """Each entrant's best hope, by number.

        Hopes of a prize are left to the phones, since nearly everyone can still take one.
        """
        return {
            number: best for number, (best, *_more) in race_marks(self.state).items() if best.tone != "prize"
        }

    @property
    def still_missing(self) -> list[Game]:
        """The results that the ranking on this slide lacks."""
        return missing_from_standings(self.state) if self.kind in RANKINGS else []

    @property
    def is_provisional(self) -> bool:
        return self.kind in RANKINGS and are_provisional(self.state)

    @property
    def as_of(self) -> int:
        return 0 if self.state.tournament.is_free_play else standings.round_of_the_standings(self.state)

    @property
    def has_a_clock(self) -> bool:
        return bool(self.state.current and self.state.missing_in(self.state.current))

    @property
    def start(self) -> NextStart | None:
        """The start time to show. Pairings show only their own, as the next round's would be taken for it."""
        start = start_for_the_hall(self.state)
        return start if start and (start.is_published or self.kind != "pairings") else None


def slides_for(state: State, subject: str) -> list[Slide]:
    """Make a projector's slides for a subject.

    One with nothing to show yet gives way to what the hall needs.
    """
    by_subject = {
        Subject.PAIRINGS.value: _pairings,
        Subject.STANDINGS.value: _ranking,
        Subject.BRACKET.value: _bracket,
        Subject.ANNOUNCEMENTS.value: _announcements,
        Subject.WELCOME.value: _welcome,
    }
    return [*by_subject.get(subject, _as_needed)(state)] or [*_as_needed(state)] or [*_welcome(state)]


def programme_pages(states: Sequence[State]) -> list[Sequence[ProgrammeLine]]:
    """Share out between slides what is left of the programme. There are none if it has no times."""
    lines = [line for line in programme(states) if line.progress != Progress.DONE]
    return _shared_out(lines, ceil(len(lines) / HEIGHTS[0])) if any(line.time for line in lines) else []


def has_room_for_the_programme(slides: Sequence[Slide]) -> bool:
    """Whether nobody is looking for their table, so that the programme is in no one's way."""
    return not any(slide.kind == "pairings" and is_still_to_begin(slide.state) for slide in slides)


def _as_needed(state: State) -> Iterator[Slide]:
    if not state.current:
        return
    missing = [] if state.tournament.closed else state.missing_in(state.current)
    if ceremony.are_prizes_out(state) and podium(state):
        yield Slide(state, "winners", podium(state))
    if state.is_playing_freely:
        yield from _pairings(state)
        yield from _paged(state, "waiting", free_play.waiting(state) if state.games else [])
        yield from _ranking(state)
        return
    if missing:
        yield from _pairings(state)
    tables = [game for game in state.games_in(state.current) if game.table_in_use]
    if state.current.is_finals:
        yield from _paged(state, "places", final_ranking_of(state))
        yield from _bracket(state)
    # While nobody has finished, the hall is looking for its tables, and nothing else should be in the way.
    elif len(missing) < len(tables) or not missing or state.current.clock_ends_at:
        yield from _ranking(state)
    are_few = not state.current.is_finals and len(missing) <= min(len(tables) / 2, ROWS)
    overdue = (
        [] if state.tournament.closed else [one for one in state.missing if one.round < state.current.number]
    )
    yield from _paged(state, "missing", overdue + missing if are_few else overdue)


def _pairings(state: State) -> Iterator[Slide]:
    if state.is_playing_freely:
        yield from _paged(state, "pairings", [] if state.tournament.closed else cards.playing_by_name(state))
    elif state.current:
        yield from _paged(state, "pairings", cards.round_by_name(state, state.current))


def _ranking(state: State) -> Iterator[Slide]:
    if places := final_ranking_of(state):
        yield from _paged(state, "places", places)
    elif standings.last_counted_round(state):
        yield from _paged(
            state, "qualifying" if knockout.stages(state) else "standings", standings.standings(state)
        )


def _bracket(state: State) -> Iterator[Slide]:
    parts = bracket_in_large(state)
    return (Slide(state, "bracket", stages, page, len(parts)) for page, stages in enumerate(parts, 1))


def _announcements(state: State) -> Iterator[Slide]:
    return (Slide(state, "announcement", [one.text]) for one in state.announcements)


def _welcome(state: State) -> Iterator[Slide]:
    yield Slide(state, "welcome")


def _paged(state: State, kind: str, rows: Sequence[Any]) -> Iterator[Slide]:
    pages = ceil(len(rows) / (ROWS * min(MOST_COLUMNS[kind], _columns_that_fit(state))))
    for page, shown in enumerate(_shared_out(rows, pages), 1):
        columns = _shared_out(shown, ceil(len(shown) / ROWS))
        yield Slide(state, kind, columns, page, pages, next(one for one in HEIGHTS if one >= len(columns[0])))


def _columns_that_fit(state: State) -> int:
    long_names = sum(len(entrant.name) > LONGEST_IN_THREE_COLUMNS for entrant in state.participants)
    return 2 if 4 * long_names > len(state.participants) else 3


def _shared_out(rows: Sequence[Any], parts: int) -> list[Sequence[Any]]:
    size = ceil(len(rows) / parts) if parts else 1
    return [rows[start : start + size] for start in range(0, len(rows), size)]
