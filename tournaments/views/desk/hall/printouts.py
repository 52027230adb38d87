"""The printouts. Each is a list of parts, and each part is a template in `print/` that starts a page."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.display import DrawnBoard
from tournaments.models import Pairing, Role, Round, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.finals.final_ranking import FinalPlace, final_ranking
from tournaments.selectors.ranks import standings
from tournaments.selectors.ranks.standings import RankedEntrant
from tournaments.selectors.results import cards
from tournaments.selectors.results.cards import EntrantRound
from tournaments.selectors.rounds import free_play
from tournaments.selectors.setup.rule_book import rules_of
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.views import contexts
from tournaments.views.contexts import prizes_context
from tournaments.views.desk.hall.cut_outs import badges_context, table_numbers_context
from tournaments.views.desk.printed_codes import note_poster, note_scoresheets
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.network import players_url, public_url
from tournaments.web.view_traits import takes_long
from tournaments.wording import labels
from tournaments.wording.settings_words import rule_sentences


@dataclass(frozen=True)
class Printout:
    title: object
    parts: tuple[str, ...]
    needs_round: bool = True


PRINTOUTS = {
    "round": Printout(
        _("Everything for this round"), ("by_table", "by_name", "latest_standings", "scoresheets")
    ),
    "scoresheets": Printout(_("Scoresheets"), ("scoresheets",)),
    "compact-sheets": Printout(_("Compact scoresheets, two to a page"), ("scoresheets",)),
    "by-table": Printout(_("Pairings and results, by table"), ("by_table",)),
    "by-name": Printout(_("Pairings by name"), ("by_name",)),
    "standings": Printout(_("Standings"), ("standings",)),
    "cross-table": Printout(_("Cross-table"), ("cross_table",)),
    "cards": Printout(_("Each entrant’s card"), ("cards",)),
    "prizes": Printout(_("Prize list"), ("prizes",)),
    "certificates": Printout(_("Certificates"), ("certificates",)),
    "booklet": Printout(_("Booklet of results"), ("booklet",)),
    "blank-sheet": Printout(_("A blank scoresheet"), ("blank_sheet",), needs_round=False),
    "check-in": Printout(_("Check-in list"), ("check_in",), needs_round=False),
    "poster": Printout(_("Poster with the QR code"), ("poster",), needs_round=False),
    "table-numbers": Printout(_("Table numbers"), ("table_numbers",), needs_round=False),
    "badges": Printout(_("Name badges"), ("badges",), needs_round=False),
}

STAGES = (
    (_("Before play"), ("check-in", "poster", "table-numbers", "badges", "blank-sheet")),
    (_("During play"), ("round", "scoresheets", "compact-sheets", "by-table", "by-name", "standings")),
    (_("At the end"), ("prizes", "certificates", "cross-table", "cards", "booklet")),
)


def printouts_on_offer(state: State) -> list[tuple[object, dict[str, object]]]:
    """The title of each printout that has something to show, by key, under the stage at which it serves."""
    offered = {
        key: one.title
        for key, one in PRINTOUTS.items()
        if (state.current or not one.needs_round)
        and not (key == "round" and state.is_playing_freely)
        and not (key in ("table-numbers", "badges") and state.tournament.is_over)
        and not (key == "compact-sheets" and state.tournament.compact_sheets)
    }
    stages = [(title, {key: offered[key] for key in keys if key in offered}) for title, keys in STAGES]
    if state.current:
        stages.append(stages.pop(0))
    return [(title, printouts) for title, printouts in stages if printouts]


@takes_long
@tournament_desk(Role.SCOREKEEPER)
def printout_page(request: DeskRequest, tournament: Tournament, key: str) -> HttpResponse:
    state = state_of(tournament)
    context = printout_context(request, state, key, contexts.asked_round(state, request.GET))
    return render(request, "print/page.html", context)


def printout_context(request: DeskRequest, state: State, key: str, round_: Round | None) -> dict[str, Any]:
    """Gather what one tournament's printout shows, whether it is printed alone or with others."""
    tournament = state.tournament
    if not (chosen := PRINTOUTS.get(key)) or (chosen.needs_round and not round_):
        raise Http404
    context: dict[str, Any] = {
        "state": state,
        "tournament": tournament,
        "round": round_,
        "title": chosen.title,
        "parts": [(f"print/{part}.html", _list_title(part, chosen, state, round_)) for part in chosen.parts],
        "address": players_url(request, reverse("start", args=[tournament.slug]), tournament),
        "code_address": public_url(request, reverse("typed_code")),
        "sentences": rule_sentences(tournament),
        "values": DrawnBoard.values,
        "board_lines": range(rules_of(tournament).lines),
        "is_compact": tournament.compact_sheets or key == "compact-sheets",
    }
    if round_ and round_.is_free:
        context |= {
            "games": free_play.games_over(state),
            "playing": free_play.at_the_tables(state),
            "entrant_rounds": cards.playing_by_name(state),
        }
    elif round_:
        context |= {"games": state.games_in(round_), "entrant_rounds": cards.round_by_name(state, round_)}
    if "poster" in chosen.parts:
        note_poster(request, tournament, tournament)
    if "scoresheets" in chosen.parts:
        note_scoresheets(request, tournament)
    for part in chosen.parts:
        context |= _part_context(request, part, state, round_)
    return context


def _list_title(part: str, chosen: Printout, state: State, round_: Round | None) -> object:
    """Give the title for each page of a part, so that a page pinned up alone still says what it is."""
    if part in ("by_table", "by_name") and round_ and not round_.is_free:
        return f"{labels.round_name(state, round_)} · {_('By table') if part == 'by_table' else _('By name')}"
    return _("Standings") if part == "latest_standings" else chosen.title


def _part_context(request: DeskRequest, part: str, state: State, round_: Round | None) -> dict[str, Any]:
    """What one part needs, beyond what every printout has."""
    match part:
        case "standings":
            return contexts.standings_context(state, request.GET) | contexts.finals_context(state)
        case "latest_standings":
            # The standings that the round was paired from, without its bye.
            query = QueryDict(f"round={standings.last_counted_round(state)}")
            return contexts.standings_context(state, query) | contexts.finals_context(state)
        case "cross_table":
            return contexts.cross_table_context(state)
        case "cards":
            return {"cards": _cards(state)}
        case "prizes" | "certificates":
            return prizes_context(state)
        case "booklet":
            return booklet_context(state)
        case "check_in":
            return _check_in(state)
        case "table_numbers":
            return table_numbers_context([state])
        case "badges":
            return badges_context(state.tournament.name, [state])
        case "scoresheets":
            return _slips(request, state, round_)
    return {}


def _check_in(state: State) -> dict[str, Any]:
    accounts = entries.entry_accounts(state)
    listed = [accounts[one.number] for one in state.participants]
    return {
        "accounts": listed,
        "has_fees": any(one.due or one.paid for one in listed),
        "currency": state.tournament.festival.currency,
        "is_new_morning": entries.is_a_new_morning(state.tournament),
    }


def _cards(state: State) -> list[tuple[RankedEntrant, FinalPlace | None, list[EntrantRound]]]:
    lines, places = standings.lines_by_number(state), final_ranking(state)
    return [
        (lines[number], places.get(number), cards.card(state, state.entrants[number]))
        for number in places or lines
    ]


def _slips(request: DeskRequest, state: State, round_: Round | None) -> dict[str, Any]:
    assert round_
    only_table = contexts.number_or_none(request.GET.get("table"))
    seated = free_play.at_the_tables(state) if round_.is_free and not only_table else state.games_in(round_)
    games = [game for game in seated if (game.table == only_table if only_table else game.table_in_use)]
    pairings = Pairing.objects.in_bulk([game.id for game in games])
    links = {
        pk: public_url(request, reverse("send_result", args=[one.link_code])) for pk, one in pairings.items()
    }
    return {"slips": [(game, pairings.get(game.id), links.get(game.id)) for game in games]}


def booklet_context(state: State) -> dict[str, Any]:
    return {
        **contexts.standings_context(state, QueryDict()),
        **contexts.finals_context(state),
        **contexts.records_context(state),
        **prizes_context(state),
        **contexts.cross_table_context(state),
        "rounds": [(round_, state.games_in(round_)) for round_ in state.published if not round_.is_free],
        "free_games": [game for game in state.games if game.is_free],
    }
