"""Checking and changing the settings of a tournament."""

from copy import copy
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.engine import Unreadable, parse_rules
from games.messages import describe
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.pairing import stage_count
from tournaments.ranking import TIE_BREAKS
from tournaments.selectors.state import State
from tournaments.services.results import rechecks
from tournaments.services.rounds.obstacles import drop_a_draft_with_no_place
from tournaments.services.setup.postponing import move_the_timetable
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing
from tournaments.text import tidy

RULE_SETTINGS = ("rules", "bag", "steal_limit", "strike_policy")
SETTINGS = (
    *("name", "date", "last_date", "venue"),
    *("format", "planned_rounds", "finalists", "third_place_game", "first_table"),
    *("club_rounds", "round_minutes", "table_entry", "bye_spread", "forfeit_spread", "spread_caps"),
    *("bye_worth", "ranks_by_win_rate", "minimum_games", "compact_sheets", "finals_match", "gibson"),
    *("match_points", "tie_breaks", "one_prize_each", "ruling_deadline", "judge_is_public", *RULE_SETTINGS),
)


def change_settings(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    with changing(actor, tournament) as change:
        before = {name: getattr(tournament, name) for name in settings}
        edited = apply_settings(Tournament.objects.get(pk=tournament.pk), settings)
        require_valid_fields(edited)
        changes = {name: [old, new] for name, old in before.items() if old != (new := getattr(edited, name))}
        if not changes:
            return
        _require_room_for_played_rounds(edited, changes)
        as_drafted = State(copy(tournament)) if tournament.rounds.filter(published=False).exists() else None
        edited.save()
        tournament.refresh_from_db()
        if as_drafted:
            drop_a_draft_with_no_place(change, as_drafted, tournament)
        if "date" in changes:
            move_the_timetable(change, tournament, before["date"])
        for name in changes.keys() & {"date", "last_date"}:
            changes[name] = [date and date.isoformat() for date in changes[name]]
        change.log(LogEvent.TOURNAMENT_CHANGED, changes=changes)
        if changes.keys() & RULE_SETTINGS:
            rechecks.start_recheck(change)


def read_caps(text: str) -> list[int]:
    """Read spread caps such as "200, 150": one for each round, with the last for all later rounds."""
    parts = text.replace(",", " ").replace(";", " ").split()
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        raise Refusal(
            RefusalCode.INVALID, _("A spread cap is a whole number from 1 to 999."), field="spread_caps"
        )
    return [int(part) for part in parts]


def apply_settings(tournament: Tournament, settings: dict[str, Any]) -> Tournament:
    """Check the settings and set them on the tournament, without saving it."""
    for name, value in settings.items():
        if name not in SETTINGS:
            raise TypeError(f"{name} is not a setting of a tournament.")
        setattr(tournament, name, tidy(value) if isinstance(value, str) else value)
    for field, rules, bag in (("rules", tournament.rules, ""), ("bag", "", tournament.bag)):
        try:
            parse_rules(rules, bag=bag)
        except Unreadable as error:
            raise Refusal(RefusalCode.INVALID, describe(error.finding), field=field) from None
    tournament.rules = str(parse_rules(tournament.rules))
    if tournament.last_date and not (tournament.date and tournament.date <= tournament.last_date):
        raise Refusal(RefusalCode.INVALID, _("The last day needs a first day, no later."), field="last_date")
    caps, tie_breaks = tournament.spread_caps, tournament.tie_breaks
    if len(caps) > limits.ROUNDS or not all(1 <= cap <= limits.SCORE for cap in caps):
        raise Refusal(
            RefusalCode.INVALID, _("A spread cap is a whole number from 1 to 999."), field="spread_caps"
        )
    if tournament.is_free_play and len(caps) > 1:
        raise Refusal(RefusalCode.INVALID, _("Free play takes one spread cap."), field="spread_caps")
    if len(set(tie_breaks) & set(TIE_BREAKS)) != len(tie_breaks):
        message = _("Name each tie-break once, among: %(codes)s.") % {"codes": ", ".join(TIE_BREAKS)}
        raise Refusal(RefusalCode.INVALID, message, field="tie_breaks")
    return tournament


def _require_room_for_played_rounds(tournament: Tournament, changes: dict[str, Any]) -> None:
    if Tournament.Format.FREE_PLAY in changes.get("format", ()):
        _leave_or_take_up_free_play(tournament)
    stages = list(tournament.rounds.filter(published=True).values_list("stage", flat=True))
    frozen = changes.keys() & {"planned_rounds", "finalists", "format", "finals_match"}
    begun = tournament.rounds.filter(published=True, stage=Round.Stage.FINALS, leg=1)
    if "third_place_game" in changes and begun.count() >= stage_count(tournament.finalists):
        frozen.add("third_place_game")
    if frozen and "finals" in stages:
        message = _("The finals have begun. Unpublish them before you change the rounds.")
        raise Refusal(RefusalCode.FINALS_BEGUN, message, field=min(frozen))
    if (
        "planned_rounds" in changes
        and not tournament.is_free_play
        and (tournament.planned_rounds or len(stages)) < len(stages)
    ):
        too_late = _("Round %(number)s is already published.") % {"number": len(stages)}
        raise Refusal(RefusalCode.INVALID, too_late, field="planned_rounds")


def _leave_or_take_up_free_play(tournament: Tournament) -> None:
    if tournament.rounds.filter(pairings__isnull=False).exists():
        message = _("Once games are paired, free play cannot become rounds, nor rounds free play.")
        raise Refusal(RefusalCode.HAS_RESULTS, message, field="format")
    tournament.rounds.all().delete()
    tournament.play_has_ended = False
