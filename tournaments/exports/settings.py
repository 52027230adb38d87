"""The settings that produce a ranking, in words."""

from django.utils.translation import gettext as _

from games.engine import OPTIONS
from games.messages import RULE_NAMES
from tournaments.days import day_name
from tournaments.models import Tournament
from tournaments.ranking_words import ranking_order
from tournaments.selectors.rule_book import rules_of
from tournaments.selectors.scoring import scoring_of
from tournaments.selectors.state import State
from tournaments.spreadsheets.writing import Value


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


def described_settings(state: State) -> list[tuple[str, Value]]:
    tournament = state.tournament

    def field(name: str, value: Value = None) -> tuple[str, Value]:
        label = Tournament._meta.get_field(name).verbose_name  # type: ignore[union-attr]
        return str(label), getattr(tournament, name) if value is None else value

    is_bye_a_win = tournament.bye_worth == Tournament.ByeWorth.WIN
    counts_match_points = _("yes") if tournament.match_points else _("no")
    has_third_place = tournament.third_place_game and tournament.finalists > 3
    rows = [
        field("name"),
        field("date", tournament.date and day_name(tournament.date)),
        field("last_date", tournament.last_date and day_name(tournament.last_date)),
        field("venue"),
        field("format", tournament.get_format_display()),
        field("planned_rounds", "" if tournament.is_free_play else state.planned_rounds),
        field("finalists", tournament.get_finalists_display()),
        field("finals_match", tournament.get_finals_match_display() if tournament.finalists else ""),
        field("third_place_game", _("yes") if has_third_place else ""),
        (_("Gibson rule"), gibson_sentence(tournament)),
        (_("Ranking"), ranking_order(tournament)),
        # A ranking by win rate does not name them, though its tie-breaks count them.
        (_("Match points"), counts_match_points if scoring_of(tournament).by_win_rate else ""),
        field("bye_spread") if is_bye_a_win else field("bye_worth", tournament.get_bye_worth_display()),
        field("forfeit_spread"),
        field("spread_caps", ", ".join(map(str, tournament.spread_caps)) or _("none")),
        field("rules"),
        field("bag"),
        field("steal_limit"),
        field("strike_policy", tournament.get_strike_policy_display()),
        field("ruling_deadline"),
        (_("Dictionary"), dictionary_name(tournament)),
    ]
    return [(label, value) for label, value in rows if value not in (None, "")]
