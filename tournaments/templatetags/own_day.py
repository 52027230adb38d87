"""A player's own entry and place, in words."""

from django import template
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.entrants.own_entries import OwnEntry, player_key
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks.own_place import OwnPlace
from tournaments.selectors.results.cards import EntrantRound
from tournaments.wording.labels import place_name, tied

register = template.Library()


@register.filter
def player_keys(entrant: RosterEntrant, tournament: Tournament) -> str:
    return " ".join(player_key(tournament, player.id, player.name) for player in entrant.players)


@register.simple_tag
def comes_in_after(shown: EntrantRound | None, entry: OwnEntry | None) -> bool:
    """Whether a round was before the turn of a substitute: this entry's player, or else all who play now."""
    if not shown:
        return False
    players, number = entry.spells if entry else shown.entrant.players, shown.round.number
    is_to_come = any(one.first_round > number for one in players)
    return is_to_come and not any(one.plays_in(number) for one in players)


@register.filter
def place_sentence(place: OwnPlace) -> str:
    shown = _("%(place)s out of %(field)s") % {"place": place_name(place.rank), "field": place.field}
    shown = shown.replace(" ", "\N{NO-BREAK SPACE}")
    values = {"place": tied(shown) if place.is_shared else shown}
    if place.is_final:
        return _("Final ranking: %(place)s") % values
    if place.is_qualifying:
        return _("After the qualifying rounds: %(place)s") % values
    return _("Provisional ranking: %(place)s") % values
