"""A tournament's rules and dictionary, in words."""

from django.utils.translation import gettext as _

from games.engine import OPTIONS
from games.messages import RULE_NAMES
from tournaments.models import Tournament
from tournaments.selectors.setup.rule_book import rules_of


def rule_sentences(tournament: Tournament) -> list[str]:
    options = rules_of(tournament).options
    return [str(RULE_NAMES[option]) for option in OPTIONS if option in options]


def dictionary_name(tournament: Tournament) -> str:
    """Say which dictionary is in force. An uploaded list is never named in public."""
    if tournament.missing_word_list:
        return _("The organiser’s own word list, which is not loaded on this site")
    if not tournament.word_list_id:
        return _("The Grammalecte French dictionary")
    if tournament.word_list_replaces:
        return _("The organiser’s own word list")
    return _("The Grammalecte French dictionary, and the organiser’s own word list")


def gibson_sentence(tournament: Tournament) -> str:
    if not tournament.gibson or tournament.is_free_play:
        return ""
    return _("Someone who cannot be caught meets a player who is out of the running, or has the bye.")
