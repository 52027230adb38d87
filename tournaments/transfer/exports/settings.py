"""The settings that produce a ranking, as the rows of a table."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State
from tournaments.transfer.spreadsheets.writing import Value
from tournaments.wording.days import day_name
from tournaments.wording.ranking_words import ranking_order
from tournaments.wording.settings_words import dictionary_name, gibson_sentence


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
        # A ranking by win rate does not mention match points, though its tie-breaks count them.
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
