"""A tournament's rules and dictionary, in the form in which the engine checks a sheet."""

from games.engine import Rules, parse_rules
from games.models import StrikePolicy, WordList
from games.rule_book import RuleBook
from games.word_lists import lexicon_with
from tournaments.models import Tournament

# Stands for the digest of a missing word list, which the earliest .jarnac files did not give.
UNKNOWN_LIST = "?"


def rules_of(tournament: Tournament) -> Rules:
    return parse_rules(tournament.rules, bag=tournament.bag, steal_limit=tournament.steal_limit)


def rule_book(tournament: Tournament) -> RuleBook:
    lexicon = lexicon_with(
        tournament.word_list_id,
        tournament.word_list_replaces,
        tuple(tournament.accepted_words),
        tuple(tournament.refused_words),
    )
    return RuleBook(
        rules_of(tournament),
        lexicon,
        StrikePolicy(tournament.strike_policy),
        bool(tournament.missing_word_list),
    )


def word_list_digest(tournament: Tournament) -> str:
    """The digest of the tournament's own list, here or missing. Empty if it has none, or it is not known."""
    if tournament.missing_word_list:
        return "" if tournament.missing_word_list == UNKNOWN_LIST else tournament.missing_word_list
    return (
        WordList.objects.filter(pk=tournament.word_list_id or 0).values_list("digest", flat=True).first()
        or ""
    )
