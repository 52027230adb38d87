"""Creating tournaments and festivals, their settings, and their end."""

from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.engine import Unreadable, parse_rules
from games.messages import describe
from tournaments import limits
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Festival, Pairing, Prize, Role, Staff, Tournament
from tournaments.ranking import TIE_BREAKS
from tournaments.selectors.access import may_create_festivals
from tournaments.services.results import rechecks
from tournaments.services.rounds import seating
from tournaments.services.setup import word_lists
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing, changing_festival
from tournaments.text import fold, tidy

RULE_SETTINGS = ("rules", "bag", "steal_limit", "strike_policy")
SETTINGS = (
    *("name", "date", "format", "planned_rounds", "finalists", "third_place_game", "first_table"),
    *("club_rounds", "round_minutes", "table_entry", "bye_spread", "forfeit_spread", "spread_caps"),
    *("match_points", "tie_breaks", "one_prize_each", "ruling_deadline", "judge_is_public", *RULE_SETTINGS),
)
TABLE_BLOCK = 100


def create_tournament(
    actor: Actor, *, slug: str = "", festival: Festival | None = None, **settings: Any
) -> Tournament:
    """With no festival, the tournament gets one of its own."""
    tournament = _with(Tournament(), settings)
    tournament.slug = slug or free_slug(Tournament, tournament.name)
    require_valid_fields(tournament)
    try:
        with transaction.atomic():
            festival = festival or create_festival(actor, tournament.name, slug=tournament.slug)
            with changing_festival(actor, festival.pk) as change:
                if "first_table" not in settings:
                    tournament.first_table = _next_table_block(festival)
                tournament.festival = festival
                tournament.save()
                Prize.objects.bulk_create(Prize(tournament=tournament, place=place) for place in (1, 2, 3))
                change.tournament = tournament
                change.log(LogEvent.TOURNAMENT_CREATED)
    except IntegrityError:
        message = _("There is already a tournament with the short name “%(slug)s”.")
        raise Refusal(RefusalCode.SLUG_TAKEN, message % {"slug": tournament.slug}, field="slug") from None
    return tournament


def create_festival(actor: Actor, name: str, *, slug: str = "", is_rehearsal: bool = False) -> Festival:
    if actor.only_festival or (actor.user and not may_create_festivals(actor.user)):
        raise NotAllowed
    festival = Festival(name=tidy(name), is_rehearsal=is_rehearsal, listed=not is_rehearsal)
    festival.slug = free_slug(Festival, slug or name)
    require_valid_fields(festival)
    festival.save()
    if actor.user:
        Staff.objects.create(festival=festival, user=actor.user, role=Role.ORGANISER)
    return festival


def change_settings(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    with changing(actor, tournament) as change:
        before = {name: getattr(tournament, name) for name in settings}
        edited = _with(Tournament.objects.get(pk=tournament.pk), settings)
        require_valid_fields(edited)
        changes = {name: [old, new] for name, old in before.items() if old != (new := getattr(edited, name))}
        if not changes:
            return
        _require_room_for_played_rounds(edited, changes)
        edited.save()
        tournament.refresh_from_db()
        if "date" in changes:
            changes["date"] = [date and date.isoformat() for date in changes["date"]]
        change.log(LogEvent.TOURNAMENT_CHANGED, changes=changes)
        if changes.keys() & RULE_SETTINGS:
            rechecks.start(change)


def set_closed(actor: Actor, tournament: Tournament, closed: bool, reason: str = "") -> None:
    with changing(actor, tournament, even_closed=True) as change:
        if tournament.closed != closed:
            tournament.closed = closed
            tournament.save(update_fields=["closed"])
            change.log(LogEvent.TOURNAMENT_CLOSED if closed else LogEvent.TOURNAMENT_REOPENED, reason)


def delete_tournament(actor: Actor, tournament: Tournament) -> None:
    """The festival goes with its last tournament."""
    with changing(actor, tournament, even_closed=True) as change:
        festival = tournament.festival
        seating.unseat(Pairing.objects.filter(round__tournament=tournament))
        tournament.log.all().delete()
        tournament.delete()
        word_lists.delete_if_unused(tournament.word_list_id)
        change.tournament = None
        if festival.tournaments.exists():
            change.log(LogEvent.TOURNAMENT_DELETED, name=tournament.name)
        else:
            festival.delete()


def change_festival(actor: Actor, festival: Festival, *, name: str, listed: bool) -> None:
    with changing_festival(actor, festival.pk) as change:
        stored = Festival.objects.get(pk=festival.pk)
        wanted = {"name": (stored.name, tidy(name)), "listed": (stored.listed, listed)}
        stored.name, stored.listed = tidy(name), listed
        require_valid_fields(stored)
        if changes := {field: values for field, values in wanted.items() if values[0] != values[1]}:
            stored.save(update_fields=["name", "listed"])
            change.log(LogEvent.FESTIVAL_CHANGED, changes=changes)


def free_slug(model: type[Tournament | Festival], name: str) -> str:
    stem = slugify(name if name.isascii() else fold(name))[:50].strip("-") or "jarnac"
    taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)


def _next_table_block(festival: Festival) -> int:
    """1, then 101, then 201, so that two tournaments never want the same table."""
    highest = festival.tournaments.aggregate(highest=Max("first_table"))["highest"]
    return min((highest // TABLE_BLOCK + 1) * TABLE_BLOCK + 1, limits.TABLE) if highest else 1


def read_caps(text: str) -> list[int]:
    """One cap for each round, the last of which holds for the rounds after it."""
    parts = text.replace(",", " ").replace(";", " ").split()
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        raise Refusal(
            RefusalCode.INVALID, _("A spread cap is a whole number from 1 to 999."), field="spread_caps"
        )
    return [int(part) for part in parts]


def _with(tournament: Tournament, settings: dict[str, Any]) -> Tournament:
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
    caps, tie_breaks = tournament.spread_caps, tournament.tie_breaks
    if len(caps) > limits.ROUNDS or not all(1 <= cap <= limits.SCORE for cap in caps):
        raise Refusal(
            RefusalCode.INVALID, _("A spread cap is a whole number from 1 to 999."), field="spread_caps"
        )
    if len(set(tie_breaks) & set(TIE_BREAKS)) != len(tie_breaks):
        message = _("Name each tie-break once, among: %(codes)s.") % {"codes": ", ".join(TIE_BREAKS)}
        raise Refusal(RefusalCode.INVALID, message, field="tie_breaks")
    return tournament


def _require_room_for_played_rounds(tournament: Tournament, changes: dict[str, Any]) -> None:
    stages = list(tournament.rounds.filter(published=True).values_list("stage", flat=True))
    frozen = changes.keys() & {"planned_rounds", "finalists", "format"}
    if 2 ** stages.count("finals") >= tournament.finalists:
        frozen |= changes.keys() & {"third_place_game"}
    if frozen and "finals" in stages:
        message = _("The finals have begun. Unpublish them before you change the rounds.")
        raise Refusal(RefusalCode.FINALS_BEGUN, message, field=min(frozen))
    if "planned_rounds" in changes and (tournament.planned_rounds or len(stages)) < len(stages):
        too_late = _("Round %(number)s is already published.") % {"number": len(stages)}
        raise Refusal(RefusalCode.INVALID, too_late, field="planned_rounds")
