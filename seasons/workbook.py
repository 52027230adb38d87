"""A season's workbook, and its tables as people download them."""

from collections import Counter
from dataclasses import replace

from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seasons import exports, wording
from seasons.models import Season
from seasons.scoring import BEST_OF_A_CLUB
from seasons.selectors import table as selectors
from seasons.selectors.book import SeasonBook
from tournaments.transfer.exports.summaries import BARS_DRAWN, days_between, summary
from tournaments.transfer.exports.workbooks import LEFT_OUT_IF_EMPTY, kept_workbook
from tournaments.transfer.spreadsheets.reports import ChartKind, ReportTab, Tab
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable, Uncounted
from tournaments.wording import labels
from tournaments.wording.days import day_name


def season_stem(season: Season) -> str:
    """The start of a file's name. A season may have the short name of a tournament."""
    word = slugify(_("Season"))
    return season.slug if word in season.slug else f"{word}-{season.slug}"


def season_workbook(book: SeasonBook) -> bytes:
    tables = {key: table_for_people(book, key) for key in exports.SEASON_TABLES}
    standings, *others = (one for key, one in tables.items() if one.rows or key not in LEFT_OUT_IF_EMPTY)
    by_category = [_standings(book, category) for category in selectors.categories(book)]
    tabs: list[Tab] = [_summary(book), standings, *filter(None, [_chart(book)]), *by_category, *others]
    return kept_workbook(tabs, book.season.name)


def table_for_people(book: SeasonBook, key: str) -> ExportTable:
    if key == "standings":
        return _standings(book)
    about = {
        "ratings": _("Each player’s rating, from all their games"),
        "clubs": _("Each club’s total is that of its %(count)s best players") % {"count": BEST_OF_A_CLUB},
        "events": _("The events, and whether each counts yet"),
    }[key]
    return replace(exports.SEASON_TABLES[key](book), about=about, note=about if key == "clubs" else "")


def _standings(book: SeasonBook, category: str = "") -> ExportTable:
    """Return the standings, with a mark on each result that does not count."""
    table = exports.season_table(book, category)
    lines = selectors.listed(selectors.of_category(selectors.table(book), category))
    first_event = len(table.columns) - len(book.counted)
    rows: list[list[Cell]] = [
        [
            *(line.rank, line.name, *row[2:first_event]),
            *(
                Uncounted(line.figures[event.id]) if event.id in line.total.dropped else figure
                for event, figure in zip(book.counted, row[first_event:], strict=True)
            ),
        ]
        for line, row in zip(lines, table.rows, strict=True)
    ]
    columns = {**table.columns, "events": _("Events played"), **_event_headers(book)}
    if _drops_results(book.season):
        for key in ("points", "wins", "spread", "games"):
            columns[key] = _("%(total)s (results that count)") % {"total": columns[key]}
    about = _("The standings within this category") if category else _("The totals, and each event’s result")
    table = replace(table, columns=columns, rows=rows, about=about, note=_totals_sentence(book.season))
    return table.without(["person", *(["wins"] if book.season.ranking == Season.Ranking.WINS else [])])


def _event_headers(book: SeasonBook) -> dict[str, str]:
    """Give their dates to the events that share a name."""
    uses = Counter(event.name for event in book.counted)
    return {
        f"event_{event.slug}": f"{event.name} ({day_name(event.date) or event.slug})"
        for event in book.counted
        if uses[event.name] > 1
    }


def _drops_results(season: Season) -> bool:
    return bool(season.best_results) and season.ranking != Season.Ranking.RATING


def _totals_sentence(season: Season) -> str:
    if _drops_results(season):
        return _("The totals cover only the results that count. A result in brackets is in none of them.")
    return _("The totals cover every event that counts.")


def _state_in_words(book: SeasonBook) -> str:
    count = len(book.counted)
    words = ngettext("Standings after %(count)s event", "Standings after %(count)s events", count)
    return words % {"count": count}


def _summary(book: SeasonBook) -> ReportTab:
    days = [event.date for event in book.events if event.date]
    lines = [days_between(min(days), max(days)) if days else "", _state_in_words(book)]
    if awaited := [event.name for event in book.events if not event.counts]:
        lines.append(
            _("Not counted until their results are all in: %(events)s.") % {"events": labels.listed(awaited)}
        )
    lines += [wording.rules(book.season), _totals_sentence(book.season)]
    columns = {"rank": _("Rank"), "player": _("Player"), "points": wording.merit_name(book.season)}
    columns |= {"wins": _("Wins"), "spread": _("Spread"), "events": _("Events played"), "club": _("Club")}
    rows: list[list[Cell]] = [
        [one.rank, one.name, one.merit[0], one.total.wins, one.total.spread, len(one.results), one.club]
        for one in selectors.listed(selectors.table(book))
    ]
    table = ExportTable(_("Standings"), columns, rows)
    by_wins = book.season.ranking == Season.Ranking.WINS
    return summary(book.season.name, lines, [table.without(["points"]) if by_wins else table])


def _chart(book: SeasonBook) -> ReportTab | None:
    if not (leaders := selectors.listed(selectors.table(book))[:BARS_DRAWN]):
        return None
    columns = {"player": _("Player"), "points": wording.merit_name(book.season), "rank": _("Rank")}
    title = _("The season’s leaders")
    drawn = ExportTable(title, columns, [[one.name, one.merit[0], one.rank] for one in leaders])
    return ReportTab(
        _("Chart"), book.season.name, [_state_in_words(book)], [drawn], title, chart=ChartKind.BARS
    )
