"""The part of a person's day that changes during play. Its address names the entries, so it is cached."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from tournaments.selectors.entrants.own_entries import EntryAddress, OwnEntry, entry_at
from tournaments.selectors.hall.own_day import game_to_play, is_long_past, most_pressing_first, next_start_of
from tournaments.selectors.ranks.own_place import place_of
from tournaments.selectors.results.cards import EntrantRound
from tournaments.selectors.state import State
from tournaments.views.caching import entries_page
from tournaments.views.public.players import situation

LATEST_GAMES = 5

Asked = Sequence[tuple[EntryAddress, State | None]]


@entries_page
def polled(request: HttpRequest, asked: Asked) -> HttpResponse:
    return HttpResponse(render_to_string("public/day/polled.html", {"day": day_context(asked)}))


def entries_among(asked: Asked) -> list[OwnEntry]:
    """Find the entries that are still those of the same players."""
    return [entry for one, state in asked if state and (entry := entry_at(state, one.number, one.key))]


def day_context(asked: Asked) -> dict[str, Any]:
    entries = most_pressing_first(entries_among(asked), timezone.localdate())
    query = {"in": [str(address) for address, _state in asked]}
    return {
        "poll_link": reverse("polled_day", query=query) if asked else "",
        "keep_link": any(one.took_part for one in entries) and reverse("day_keepsake", query=query),
        "is_outdated": len(entries) < len(asked),
        "first": _card(entries[0]) if entries else "",
        "others": [_line(entry) for entry in entries[1:]],
        "games": _latest_games(entries),
    }


def _card(entry: OwnEntry) -> str:
    """Draw the card of "My table". It is drawn apart, since its parts expect one tournament's context."""
    state = entry.state
    context = {"state": state, "tournament": state.tournament, "has_links": True, "is_own": True}
    if not entry.was_replaced or game_to_play(entry):
        context |= situation(state, entry.entrant)
        context["is_long_past"] = is_long_past(state, timezone.localdate())
    return render_to_string("public/day/card.html", context | {"entry": entry, "game": game_to_play(entry)})


def _line(entry: OwnEntry) -> dict[str, Any]:
    return {
        "entry": entry,
        "game": game_to_play(entry),
        "start": next_start_of(entry),
        "place": place_of(entry.state, entry.entrant) if entry.holds_the_place else None,
    }


def _latest_games(entries: list[OwnEntry]) -> list[tuple[OwnEntry, EntrantRound]]:
    played = [(entry, one) for entry in entries for one in entry.results() if one.game and one.game.is_played]

    def order(pair: tuple[OwnEntry, EntrantRound]) -> tuple[date, int]:
        tournament, game = pair[0].state.tournament, pair[1].game
        return tournament.last_date or tournament.date or date.max, game.id if game else 0

    return sorted(played, key=order, reverse=True)[:LATEST_GAMES]
