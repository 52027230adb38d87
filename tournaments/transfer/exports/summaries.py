"""The tab on which a workbook opens, and a tournament's chart."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Festival
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.ranks import prizes
from tournaments.selectors.ranks import standings as ranks
from tournaments.selectors.ranks.podium import STEPS
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.transfer.spreadsheets.reports import ChartKind, ReportTab
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable
from tournaments.wording import labels
from tournaments.wording.days import day_name
from tournaments.wording.finals_notes import places_title
from tournaments.wording.ranking_words import ranking_order

# Below more places than this, the prizes would be out of sight, so they come first.
PLACES_ON_A_SCREEN = 20
LINES_DRAWN, BARS_DRAWN = 5, 12


def summary(heading: str, lines: Sequence[str], sections: Sequence[ExportTable]) -> ReportTab:
    filled = [section for section in sections if section.rows]
    return ReportTab(_("Summary"), heading, lines, filled, contents=_("In this workbook"))


def days_between(first: date | None, last: date | None) -> str:
    if not (first and last and first < last):
        return day_name(first)
    return _("From %(first)s to %(last)s") % {"first": day_name(first), "last": day_name(last)}


def state_in_words(state: State) -> str:
    if progress.is_finished(state):
        return _("Final results")
    if not (played := ranks.round_of_the_standings(state)):
        return _("No result yet")
    if state.tournament.is_free_play or finalists.finals_rounds(state):
        return _("Provisional results")
    words = _("Provisional results, at round %(round)s of %(rounds)s")
    return words % {"round": played, "rounds": state.planned_rounds}


def tournament_summary(state: State) -> ReportTab:
    tournament, count = state.tournament, len(state.participants)
    entered = ngettext("%(count)s entrant", "%(count)s entrants", count) % {"count": count}
    facts = days_between(tournament.date, tournament.last_date), tournament.venue, entered
    lines = [" · ".join(filter(None, facts)), state_in_words(state)]
    if finalists.finals_rounds(state):
        lines.append(
            _("The finals decide the first places. Wins and spreads are those of the qualifying rounds.")
        )
    sections = [_places(state), _prizes(state)]
    return summary(tournament.name, lines, sections[::-1] if count > PLACES_ON_A_SCREEN else sections)


def _places(state: State) -> ExportTable:
    columns = {"place": _("Place"), "player": _("Player"), "wins": _("Wins"), "spread": _("Spread")}
    places = knockout.final_places(state) if ranks.last_counted_round(state) else []
    rows = [[*_place_cells(state, number, place), state.entrants[number].club] for number, place in places]
    return ExportTable(places_title(state), columns | {"club": _("Club")}, rows)


def _place_cells(state: State, number: int, place: int) -> list[Cell]:
    totals = ranks.lines_by_number(state)[number].totals
    return [place, str(prizes.as_last_played(state, number)), totals.wins, totals.spread]


def _prizes(state: State) -> ExportTable:
    # The empty column puts the rewards in the wide one of the clubs.
    columns = {
        "prize": _("Prize"),
        "winner": _("Winner"),
        "record": _("Record"),
        "": "",
        "reward": _("Reward"),
    }
    rows: list[list[Cell]] = [
        [labels.award_name(award), str(winner), award.value, None, award.prize.reward]
        for award in prizes.awards(state)
        for winner in award.laureates
    ]
    # Those who tie share several prizes under one name.
    rows = [[*row] for row in dict.fromkeys(map(tuple, rows))]
    if not any(row[2] for row in rows):
        columns["record"] = ""
    return ExportTable(_("Prizes") if progress.is_finished(state) else _("Provisional prizes"), columns, rows)


def festival_summary(festival: Festival, events: Mapping[str, State]) -> ReportTab:
    """Return the list of a festival's events, by their names, with the podium of each that is finished."""
    columns = {"event": _("Event"), "date": _("Date"), "entrants": _("Entrants"), "state": _("Status")}
    columns |= {"place": _("Place"), "player": _("Player"), "wins": _("Wins"), "spread": _("Spread")}
    rows: list[list[Cell]] = []
    for name, state in events.items():
        places = prizes.earned_places(state) if progress.is_finished(state) else []
        podium = [_place_cells(state, number, place) for number, place in places if place <= STEPS]
        first, *others = podium or [[None] * 4]
        rows.append([name, state.tournament.date, len(state.participants), state_in_words(state), *first])
        rows += [[*[None] * 4, *step] for step in others]
    tournaments = [state.tournament for state in events.values()]
    days = [day for one in tournaments for day in (one.date, one.last_date) if day]
    lines = [days_between(min(days), max(days))] if days else []
    if any(map(finalists.finals_rounds, events.values())):
        lines.append(
            _("The finals decide the first places. Wins and spreads are those of the qualifying rounds.")
        )
    return summary(festival.name, lines, [ExportTable(_("Events"), columns, rows)])


def tournament_chart(state: State) -> ReportTab | None:
    """Draw how the leaders got there or, with fewer than two rounds, their wins. With no result, None."""
    if not ranks.last_counted_round(state):
        return None
    lines, history = ranks.standings(state), ranks.rank_history(state)
    rows: list[list[Cell]]
    if len(history) > 1:
        kind, title = ChartKind.RANKS, _("The leaders’ ranks, round by round")
        columns = {f"round_{number}": labels.numbered(number, is_free=False) for number in history}
        rows = [
            [str(line.entrant), *(after.get(line.entrant.number) for after in history.values())]
            for line in lines[:LINES_DRAWN]
        ]
    else:
        kind, title = ChartKind.BARS, _("The leaders’ wins")
        columns = {"wins": _("Wins"), "spread": _("Spread"), "rank": _("Rank")}
        rows = [
            [str(one.entrant), one.totals.wins, one.totals.spread, one.rank] for one in lines[:BARS_DRAWN]
        ]
    said = [state_in_words(state), _("Ranked by: %(order)s") % {"order": ranking_order(state.tournament)}]
    said += [_("These are the standings before the finals.")] if finalists.finals_rounds(state) else []
    drawn = ExportTable(title, {"player": _("Player"), **columns}, rows)
    return ReportTab(_("Chart"), state.tournament.name, said, [drawn], about=title, chart=kind)
