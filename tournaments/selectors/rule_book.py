from games.engine import Rules, parse_rules
from games.models import StrikePolicy
from games.rule_book import RuleBook
from games.word_lists import lexicon_with
from tournaments.models import Tournament


def rules_of(tournament: Tournament) -> Rules:
    return parse_rules(tournament.rules, bag=tournament.bag, steal_limit=tournament.steal_limit)


def rule_book(tournament: Tournament) -> RuleBook:
    lexicon = lexicon_with(
        tournament.word_list_id,
        tournament.word_list_replaces,
        tuple(tournament.accepted_words),
        tuple(tournament.refused_words),
    )
    return RuleBook(rules_of(tournament), lexicon, StrikePolicy(tournament.strike_policy))
