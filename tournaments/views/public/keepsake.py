"""« Garder mes parties »: one file with a player's results, which needs no network and no script."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.text import slugify

from games.display import draw_boards
from tournaments.selectors.entrants.own_entries import OwnEntry, entries_of
from tournaments.selectors.ranks.own_place import place_of
from tournaments.selectors.ranks.prizes import as_last_played
from tournaments.selectors.results import cards, findings
from tournaments.selectors.state import State
from tournaments.views.caching import entries_page, public_page
from tournaments.views.downloads import download
from tournaments.views.public.day import Asked, entries_among
from tournaments.web.inline_styles import whole_style
from tournaments.web.view_traits import takes_long

# Without the typeface, which would make the file ten times as large.
STYLE_SHEETS = "base.css", "tables.css", "game.css", "keepsake.css"


@takes_long
@public_page
def of_entrant(request: HttpRequest, state: State, number: int) -> HttpResponse:
    return entrant_file(state, number)


@takes_long
@entries_page
def of_day(request: HttpRequest, asked: Asked) -> HttpResponse:
    entries = [entry for entry in entries_among(asked) if entry.took_part]
    if not entries:
        return redirect("my_day")
    entries.sort(key=lambda one: (one.state.tournament.date or date.max, one.state.tournament.pk))
    # An address that was put together by hand may name several people.
    name = " & ".join(dict.fromkeys(entry.player.name for entry in entries))
    return _file(name, [[entry] for entry in entries])


def entrant_file(state: State, number: int) -> HttpResponse:
    """Make the file of one entrant, with a certificate for each person who played for it."""
    if not (entrant := state.entrants.get(number)):
        raise Http404
    return _file(str(as_last_played(state, number)), [entries_of(state, entrant)])


def _file(name: str, events: list[list[OwnEntry]]) -> HttpResponse:
    context = {
        "name": name,
        "events": [_event(entries) for entries in events],
        "style": whole_style(*STYLE_SHEETS),
    }
    page = render_to_string("public/keepsake.html", context)
    file_name = f"{slugify(name)[:60] or 'jarnac'}-{events[-1][0].state.tournament.slug}.html"
    return download(page, file_name, "text/html; charset=utf-8")


def _event(entries: list[OwnEntry]) -> dict[str, Any]:
    """Gather what the file shows of one entrant, for these of its players."""
    state, entrant = entries[0].state, entries[0].entrant
    results = [
        one
        for one in cards.card(state, entrant)
        if one.outcome and any(entry.plays_in(one.round.number) for entry in entries)
    ]
    typed = (one.game for one in results if one.game and one.game.is_played and one.game.has_words)
    return {
        "state": state,
        "entrant": entrant,
        "results": results,
        "boards": [(game, draw_boards(case, game.names)) for game, case in findings.cases_of(state, typed)],
        "place": place_of(state, entrant) if any(one.holds_the_place for one in entries) else None,
        "certified": [entry for entry in entries if entry.took_part],
    }
