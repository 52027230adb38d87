"""The labels and sentences of `wording`, as filters."""

from datetime import timedelta
from functools import lru_cache

from django import template
from django.template.context import Context
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _

from games.messages import signed_points
from tournaments import limits
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.state import State
from tournaments.wording import door, finals_notes, labels, money, notes
from tournaments.wording.days import day_beside_name, day_name, event_name, short_day

register = template.Library()

register.filter("amount", money.amount)
register.filter("means_and_date", money.means_and_date)
register.filter("event_of", door.event_of)
register.filter("events_of", door.events_of)
register.filter("dates", labels.dates)
register.filter("venue_and_dates", labels.venue_and_dates)
register.filter("day", day_name, expects_localtime=True)
register.filter("short_day", short_day, expects_localtime=True)
register.filter("day_beside_name", day_beside_name)
register.filter("event_name", event_name)
register.filter("percent", labels.percent)
register.filter("bye_sentence", lambda tournament: labels.BYE_SENTENCES[tournament.bye_worth])
register.filter("subjects", labels.subjects)
register.filter("wins", labels.wins)
register.filter("signed", signed_points)
register.filter("result", labels.game_result)
register.filter("round_name", labels.round_name)
register.filter("game_name", labels.game_name)
register.filter("name_within_round", labels.name_within_round)
register.filter("round_and_table", labels.game_and_table)
register.filter("stage_name", lambda size: labels.FINALS_ROUNDS[size])
register.filter("place_name", labels.place_name)
register.filter("rewards", labels.rewards)
register.filter("prize_name", labels.prize_name)
register.filter("award_name", labels.award_name)
register.filter("game_notes", notes.game_notes)
register.filter("match_note", finals_notes.match_note)
register.filter("pair_finals_label", finals_notes.pair_label)
register.filter("publish_finals_label", finals_notes.publish_label)
register.filter("place_title", finals_notes.place_title)
register.filter("places_title", finals_notes.places_title)
register.filter("how_far", finals_notes.how_far)
register.filter("matter_sentence", notes.matter_sentence)
register.filter("open_heading", notes.open_heading)
register.filter("qualifiers_note", finals_notes.qualifiers_note)
register.filter("untyped_note", notes.untyped_note)
register.filter("missing_results", labels.missing_results)
register.filter("outcome", lambda outcome: labels.OUTCOMES[outcome.kind])
register.filter("outcome_letter", lambda outcome: labels.OUTCOME_LETTERS[outcome.kind])
register.filter("score", lambda outcome: f"{outcome.score}–{outcome.opponent_score}")
register.filter("progress", lambda game: labels.PROGRESS[game.progress])
register.filter("criterion", lambda code: labels.CRITERIA[code])
register.filter("item", lambda mapping, key: mapping.get(key) if mapping else None)
register.filter("unsigned", lambda value: abs(value))


@register.filter
def withdraw_label(state: State) -> str:
    """Word the button that withdraws an entrant.

    Before play begins, it is only an entry that is withdrawn.
    """
    return _("Withdraw from the tournament") if state.published else _("Withdraw the entry")


@register.filter
def minutes(duration: timedelta) -> str:
    return "{}:{:02}".format(*divmod(round(duration.total_seconds()), 60))


@register.simple_tag(takes_context=True)
def name(context: Context, entrant: RosterEntrant, *, surname_first: bool = False) -> str:
    """Show an entrant's name: as a link to their card, on the pages that have links."""
    shown = entrant.surname_first if surname_first else entrant
    if context.get("has_links"):
        return format_html(
            '<a href="{}">{}</a>', _card_path(context["tournament"].slug, entrant.number), shown
        )
    return escape(shown)


@lru_cache(maxsize=2 * limits.ENTRANTS)
def _card_path(slug: str, number: int) -> str:
    """Give the path of an entrant's card.

    It is cached: reversing took a quarter of a standings page's time.
    """
    return reverse("card", args=[slug, number])


@register.simple_tag
def means_at_the_door() -> list[tuple[str, str]]:
    return [(means.value, money.means_name(means)) for means in money.AT_THE_DOOR]
