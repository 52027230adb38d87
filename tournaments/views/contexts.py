"""What the templates in `tables/` need. The phones' pages, the desk and the printouts share them."""

from typing import Any

from django.http import Http404, QueryDict

from games.judge import JudgeForm
from tournaments.models import Prize, Round
from tournaments.ranking import OutcomeKind
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.finals import finalists
from tournaments.selectors.finals.drawn_bracket import drawn_bracket
from tournaments.selectors.finals.final_ranking import final_ranking_of
from tournaments.selectors.ranks import records, standings
from tournaments.selectors.ranks.completeness import are_provisional, missing_from_standings
from tournaments.selectors.ranks.prizes import awards
from tournaments.selectors.setup import progress
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.wording import finals_notes, race_notes, race_words
from tournaments.wording.ranking_words import ranking_order
from tournaments.wording.ruled_words import rulings_on

RANKS_OF_RECORDS = 5


def number_or_none(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def asked_round(state: State, query: QueryDict) -> Round | None:
    """The published round that the address names, or else the latest."""
    if "round" not in query:
        return state.current
    round_ = state.round(number_or_none(query.get("round")) or 0)
    if not round_ or not round_.published:
        raise Http404
    return round_


def standings_context(state: State, query: QueryDict) -> dict[str, Any]:
    last = standings.round_of_the_standings(state)
    is_free = state.tournament.is_free_play
    is_by_club = "clubs" in query
    as_of = last if is_free or is_by_club else min(number_or_none(query.get("round")) or last, last)
    cut = as_of if as_of < last else None
    category = query.get("category", "")
    # Today's prospects would mislead beside the standings of an earlier round.
    shows_the_race = as_of >= standings.last_counted_round(state)
    return {
        "lines": standings.category_standings(state, category, cut)
        if category
        else standings.standings(state, cut),
        "clubs": standings.club_standings(state) if is_by_club else None,
        "final_ranking": [] if cut or is_by_club else final_ranking_of(state, category),
        "has_finals": bool(finalists.finals_rounds(state)),
        "is_by_club": is_by_club,
        "has_clubs": any(entrant.club for entrant in state.participants),
        "as_of": as_of,
        "counted_rounds": range(0) if is_free else range(1, last + 1),
        "still_missing": missing_from_standings(state, as_of) if as_of else [],
        "is_provisional": bool(as_of) and are_provisional(state, as_of),
        "category": category,
        "categories": standings.categories(state),
        "ranking_order": ranking_order(state.tournament),
        "race_marks": race_words.race_marks(state) if shows_the_race else {},
        "race_sentences": race_notes.race_sentences(state) if shows_the_race else [],
    }


def cross_table_context(state: State) -> dict[str, Any]:
    rows = standings.cross_table(state)
    cells = [cell for _line, own in rows for cell in own]
    by_kind = {cell.outcome.kind: cell.outcome for cell in cells if cell.outcome}
    return {
        "rows": rows,
        "columns": standings.cross_table_columns(state),
        # For the key: one cell to read out, and each kind of outcome that the table holds.
        "example": next((cell for cell in cells if cell.outcome and cell.outcome.was_played), None),
        "outcomes": [by_kind[kind] for kind in OutcomeKind if kind in by_kind],
    }


def finals_context(state: State) -> dict[str, Any]:
    if not finalists.finals_rounds(state):
        return {}
    return {"bracket": drawn_bracket(state), "bracket_notes": finals_notes.bracket_notes(state)}


def records_context(state: State) -> dict[str, Any]:
    lists = [
        (Prize.Kind(kind).label, [record for record in best if record.rank <= RANKS_OF_RECORDS])
        for kind, best in records.records(state).items()
    ]
    return {"records": [(title, best) for title, best in lists if best]}


def judge_context(state: State, query: QueryDict) -> dict[str, Any]:
    form = JudgeForm(query if "word" in query else None, rule_book(state.tournament))
    return {"form": form, "rulings": rulings_on(state, form.judged_words) if form.is_valid() else []}


def prizes_context(state: State) -> dict[str, Any]:
    return {
        "awards": awards(state),
        "is_finished": progress.is_finished(state),
        "open_matters": open_matters(state),
    }
