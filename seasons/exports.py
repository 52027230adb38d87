"""A season's tables for export. Scripts rely on their names and column keys: see docs/seasons.md."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from seasons import wording
from seasons.models import Season
from seasons.selectors import table as selectors
from seasons.selectors.book import SeasonBook
from seasons.selectors.starting import list_in_force
from tournaments.transfer.spreadsheets.writing import CodedValue, ExportTable, Value


def season_table(book: SeasonBook, category: str = "") -> ExportTable:
    """Return the season's standings, or one category's.

    `points` holds points, wins or rating, as it ranks.
    """
    columns = {"rank": _("Rank"), "player": _("Player"), "points": wording.merit_name(book.season)}
    columns |= {"events": _("Events"), "wins": _("Wins"), "spread": _("Spread"), "games": _("Games")}
    columns |= {"club": _("Club"), "category": _("Category"), "person": _("Person number")}
    columns |= {f"event_{event.slug}": event.name for event in book.counted}
    rows: list[list[Value]] = [
        [
            *(line.rank, line.person.name, line.merit[0], len(line.results)),
            *(line.total.wins, line.total.spread, line.total.games, line.club, line.category, line.person.id),
            *(line.figures.get(event.id) for event in book.counted),
        ]
        for line in selectors.listed(selectors.of_category(selectors.table(book), category))
    ]
    return ExportTable(category or _("Standings"), columns, rows)


def ratings(book: SeasonBook) -> ExportTable:
    columns = {"rank": _("Rank"), "player": _("Player"), "rating": _("Rating"), "games": _("Games")}
    columns |= {"uncertainty": _("Give or take"), "provisional": _("Provisional"), "club": _("Club")}
    rows: list[list[Value | CodedValue]] = [
        [
            *(line.rank, line.person.name, rating.value, rating.games, rating.uncertainty),
            *(CodedValue("yes", _("yes")) if rating.is_provisional else None, line.club, line.person.id),
        ]
        for line in selectors.listed(selectors.rating_table(book))
        if (rating := line.rating)
    ]
    return ExportTable(_("Ratings"), columns | {"person": _("Person number")}, rows)


def clubs(book: SeasonBook) -> ExportTable:
    columns = {"rank": _("Rank"), "club": _("Club"), "points": wording.merit_name(book.season)}
    rows: list[list[Value]] = [
        [one.rank, one.club, one.merit[0], one.players] for one in selectors.club_table(book)
    ]
    return ExportTable(_("Clubs"), columns | {"players": _("Players")}, rows)


def events(book: SeasonBook) -> ExportTable:
    columns = {"event": _("Event"), "date": _("Date"), "slug": _("Short name in the address")}
    yes = CodedValue("yes", _("yes"))
    rows: list[list[Value | CodedValue]] = [
        [event.name, event.date, event.slug, yes if event.counts else None] for event in book.events
    ]
    return ExportTable(_("Events"), columns | {"counts": _("Counts")}, rows)


def starting_ratings(season: Season) -> ExportTable:
    """Return the starting ratings, as a table that can be imported again.

    It holds licences and birth years, so it is not public.
    """
    columns = {"given_name": _("Given name"), "surname": _("Family name"), "club": _("Club")}
    columns |= {"licence": _("Licence number"), "birth_year": _("Birth year")}
    rows: list[list[Value]] = [
        [*(getattr(one.person, name) for name in columns), one.rating]
        for one in list_in_force(season).values()
    ]
    return ExportTable(_("Starting ratings"), columns | {"rating": _("Rating")}, rows)


SEASON_TABLES: dict[str, Callable[[SeasonBook], ExportTable]] = {
    "standings": season_table,
    "ratings": ratings,
    "clubs": clubs,
    "events": events,
}
