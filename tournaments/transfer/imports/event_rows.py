"""Sending each row of a list to the tournaments that its cell names, or to the division of its rating."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.files.problems import FileProblem, RejectedFile
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.identity.names import PersonName
from tournaments.models import Festival, Tournament
from tournaments.selectors.setup.festivals import events_now, events_with
from tournaments.transfer.imports.event_shares import SentRow, share_out
from tournaments.transfer.imports.rating_cuts import Split
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.entry_lists import (
    ListedRow,
    find_entry_list,
    read_entry_list,
    read_listed_rows,
)
from tournaments.transfer.spreadsheets.event_names import Meanings, event_finder
from tournaments.transfer.spreadsheets.headers import words_of
from tournaments.transfer.spreadsheets.layout import Layout

# What a cell may be said to mean, besides a slug.
NO_EVENT = "-"
MOST_CELLS_SHOWN = 10


@dataclass(frozen=True)
class Directions:
    """What the organiser says of where rows go. Tournaments are given by their slugs."""

    # Strongest first. They take the rows that name no event, or that could mean any of them.
    divisions: Sequence[str] = ()
    cuts: Sequence[int | None] = ()
    # The division of the unrated: of one row by its number, or else of all.
    unrated_rows: Mapping[int, str] = field(default_factory=dict)
    unrated: str = ""
    # By a cell's text, what it means.
    meanings: Mapping[str, str] = field(default_factory=dict)


class FestivalList:
    """A list's rows, each with where it goes in a festival. `problems` has those that go nowhere yet."""

    def __init__(
        self, festival: Festival, layout: Layout, rows: Sequence[ListedRow], told: Directions
    ) -> None:
        self._layout, self._told = layout, told
        self._open = {one.slug: one for one in festival.tournaments.filter(closed=False)}
        self._find = event_finder(
            [one for one in events_now(festival) if not one.closed], [*self._open.values()], reads_starts=True
        )
        divisions = [*map(self._tournament, dict.fromkeys(told.divisions))]
        if told.unrated and self._tournament(told.unrated) not in divisions:
            raise Refusal(RefusalCode.INVALID, _("The unrated must go to one of the divisions."))
        self.problems: list[FileProblem] = []
        # The cells that do not tell by themselves, with the tournaments that each could mean.
        self.unclear: dict[str, Meanings] = {}
        self.unrated: list[NewEntrant] = []
        parts = [(row.entrant, self._parts(row)) for row in rows]
        by_rating = [entrant for entrant, some in parts if None in some]
        self.split = Split(divisions, told.cuts, by_rating) if divisions else None
        self._rows = [SentRow(entrant, self._events(entrant, some)) for entrant, some in parts]

    def shares(self) -> dict[Tournament, list[NewEntrant]]:
        """Give each event its entrants, or raise RejectedFile."""
        if self.problems:
            raise RejectedFile(sorted(self.problems, key=lambda problem: problem.row or 0))
        if not (shares := share_out(self._layout, self._rows)):
            raise RejectedFile.because("empty")
        return shares

    def _tournament(self, text: str) -> Tournament:
        if len(found := self._find(text)) != 1 or len(found[0]) > 1:
            message = _("“%(name)s” does not name one open tournament of this festival.")
            raise Refusal(RefusalCode.NOT_FOUND, message % {"name": text})
        return self._open[found[0][0]]

    def _parts(self, row: ListedRow) -> list[Tournament | None]:
        """List the events of a row, with None for the division that its rating gives."""
        found, divisions = (
            self._find(row.events),
            {self._tournament(one).slug for one in self._told.divisions},
        )
        if divisions and not row.events:
            return [None]
        doubts = [one for one in found if len(one) > 1 and not divisions.issuperset(one)]
        clear = [self._open[one[0]] if len(one) == 1 else None for one in found if one not in doubts]
        if found and not doubts:
            return clear
        self.unclear[row.events] = next(iter(doubts), ())
        if (meaning := self._told.meanings.get(row.events)) == NO_EVENT:
            self._layout.remark("no-event-chosen", row.entrant.row, value=row.entrant.name)
        elif meaning in self._open:
            return [*clear, self._open[meaning or ""]]
        else:
            self.problems.append(_problem(row, doubts, self._open))
        return clear

    def _events(self, entrant: NewEntrant, parts: Sequence[Tournament | None]) -> list[Tournament]:
        events = (one or self._division(entrant) for one in parts)
        return list(dict.fromkeys(filter(None, events)))

    def _division(self, entrant: NewEntrant) -> Tournament | None:
        assert self.split
        if division := self.split.place_of(entrant):
            return division
        self.unrated.append(entrant)
        if (slug := self._told.unrated_rows.get(entrant.row)) in self._told.divisions:
            return self._tournament(slug or "")
        if self._told.unrated:
            return self._tournament(self._told.unrated)
        self.problems.append(FileProblem("unrated", entrant.row, {"value": entrant.name}))
        return None


def find_own_list(tournament: Tournament, data: bytes, sheet: str = "") -> Layout:
    """Find the entry list in a file that is imported into one tournament."""
    settle_event_column(layout := find_entry_list(data, sheet), tournament)
    return layout


def settle_event_column(layout: Layout, tournament: Tournament) -> None:
    """Decide what the columns of events are to the import of one tournament.

    They choose the rows if any names this tournament. Otherwise they are not read, except that divisions
    serve as categories where there are no others.
    """
    cells = {
        at: dict.fromkeys(tidy_cell(cell) for cell in layout.cells(at) if cell != layout.titles[at])
        for at, name in enumerate(layout.fields)
        if name.startswith("event")
    }
    find = event_finder(events_with(tournament)) if cells else lambda _cell: []
    named = {slug for some in cells.values() for cell in some for part in find(cell) for slug in part}
    for column in filter(cells.get, () if tournament.slug in named else cells):
        shown = ", ".join([*cells[column]][:MOST_CELLS_SHOWN])
        if named:
            layout.guess(column, "", "other-events", is_doubtful=True, value=shown)
        elif "division" in words_of(layout.titles[column]) and "category" not in layout.fields:
            layout.guess(column, "category", "divisions-as-categories", value=shown)
        else:
            layout.guess(column, "", "unknown-events", value=shown)


def read_own_rows(
    layout: Layout,
    tournament: Tournament,
    known: Iterable[PersonName],
    *,
    is_surname_first: bool | None = None,
) -> list[NewEntrant]:
    """Read the rows of a list that are for this tournament, and remark on those that name only others."""
    if not any(name.startswith("event") and layout.cells(at) for at, name in enumerate(layout.fields)):
        return read_entry_list(layout, known, is_surname_first=is_surname_first)
    events = {one.slug: one for one in events_with(tournament)}
    find, sent, problems = event_finder([*events.values()]), [], []
    for row in read_listed_rows(layout, known, is_surname_first=is_surname_first):
        found = find(row.events) if row.events else [(tournament.slug,)]
        if (doubts := [one for one in found if len(one) > 1]) or not found:
            problems.append(_problem(row, doubts, events))
        elif (tournament.slug,) not in found:
            layout.remark("for-other-events", row.entrant.row, value=row.entrant.name)
        sent.append(SentRow(row.entrant, [events[one[0]] for one in found]))
    if problems:
        raise RejectedFile(problems)
    if not (own := share_out(layout, sent).get(tournament)):
        raise RejectedFile.because("empty")
    return own


def _problem(row: ListedRow, doubts: Sequence[Meanings], events: Mapping[str, Tournament]) -> FileProblem:
    code = "ambiguous-event" if doubts else "unknown-event" if row.events else "no-event"
    names = ", ".join(events[slug].name for one in doubts for slug in one)
    return FileProblem(code, row.entrant.row, {"value": row.events, "events": names})
