"""A season's events: joining, leaving, a new evening, and the summary that each write renews."""

import datetime
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from seasons.models import MOST_EVENTS, Event, Season
from seasons.selectors.regulars import latest_events, ticked_regulars
from seasons.selectors.summaries import SUMMARY_VERSION, summary_of
from seasons.selectors.unfinished import unfinished_evenings
from seasons.services.seasons import changing_season, create_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.models import Tournament
from tournaments.models.festival import new_revision
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.selectors.aftermath import Aftermath
from tournaments.services.entrants import attendance, entering, seeding
from tournaments.services.filling_in import skipped_if_unreadable
from tournaments.services.rounds import free_play
from tournaments.services.setup.copies import copy_tournament
from tournaments.services.setup.tournaments import (
    TABLE_BLOCK,
    change_festival,
    create_tournament,
    next_table_block,
    set_closed,
    unused_slug,
)
from tournaments.services.writing import Actor, changing
from tournaments.wording.days import evening_name


def renew_summary(aftermath: Aftermath, **_signal: Any) -> None:
    if (events := Event.objects.filter(tournament=aftermath.tournament_id)).exists():
        summary = summary_of(aftermath)._asdict()
        events.update(summary_version=SUMMARY_VERSION, revision=new_revision(), **summary)


def renew_old_summaries(**_signal: Any) -> None:
    """Store again the summaries of another `SUMMARY_VERSION`, which each page would otherwise work out."""
    old = Event.objects.exclude(summary_version=SUMMARY_VERSION).values_list("tournament", flat=True)
    for pk in set(old):
        with skipped_if_unreadable(f"tournament {pk}"), write_lock():
            renew_summary(Aftermath(pk))


def join(actor: Actor, season: Season, tournament: Tournament) -> None:
    """Add a tournament to a season, and reseed it if it is open. The actor must be an organiser of both."""
    with (
        changing_season(actor, season),
        changing(actor, tournament, even_closed=True, stays_in_it=True) as change,
    ):
        if season.events.filter(tournament=tournament).exists():
            return
        if tournament.festival.is_rehearsal:
            raise Refusal(RefusalCode.INVALID, _("A rehearsal counts in no season."))
        if tournament.festival.organisation_id != season.festival.organisation_id:
            message = _("This tournament is another club’s, with its own people. Add it from its file.")
            raise Refusal(RefusalCode.INVALID, message)
        if season.events.count() >= MOST_EVENTS:
            message = _("A season has at most %(limit)s events. Start the next one.")
            raise Refusal(RefusalCode.LIMIT, message % {"limit": MOST_EVENTS})
        season.events.create(tournament=tournament)
        change.log(LogEvent.SEASON_JOINED, name=season.name)
        if not tournament.closed:
            seeding.update_ratings(change)


@write_lock()
def start_season(actor: Actor, tournament: Tournament, name: str, *, slug: str = "") -> Season:
    season = create_season(actor, tournament.festival, name=name, slug=slug)
    join(actor, season, tournament)
    return season


def leave(actor: Actor, season: Season, tournament_id: int) -> None:
    with changing_season(actor, season) as change:
        if event := season.events.filter(tournament=tournament_id).select_related("tournament").first():
            event.delete()
            change.other_festivals.add(event.tournament.festival_id)
            change.log(LogEvent.SEASON_LEFT, name=season.name, left=event.tournament.name)


def start_evening(
    actor: Actor,
    season: Season,
    *,
    date: datetime.date,
    name: str = "",
    present: Collection[str] = (),
    like: Tournament | None = None,
    abandoned: Collection[int] = (),
) -> Tournament:
    """Create the season's next event, with the settings of `like` or else of the last evening.

    `present` holds the keys of the regulars to enter and check in. `abandoned` holds the ids of earlier
    evenings' games that will never have a result.
    """
    with changing_season(actor, season):
        # No step below has a consequence that the organiser must confirm.
        actor, home = replace(actor, press=None), season.festival
        entrants = _entrants(actor, season, present)
        name, details = name or evening_name(date), evening_details(season, date)
        _give_up(actor, season, abandoned)
        _tidy_up(actor, season, date)
        if model := like or latest_events(season).first():
            if not actor.role(model.festival_id):
                model.word_list_id, model.word_list_replaces, model.fee = None, False, None
                model.missing_word_list = ""
            if model.first_table % TABLE_BLOCK == 1:
                details["first_table"] = next_table_block(home, date)
            evening = copy_tournament(actor, model, home, name, entrants, **details)
        else:
            evening = create_tournament(
                actor, festival=home, name=name, format=Tournament.Format.FREE_PLAY, **details
            )
            with changing(actor, evening) as change:
                entering.add_entrants(change, evening, entrants)
        attendance.check_in(actor, evening, list(evening.entrants.values_list("number", flat=True)))
        join(actor, season, evening)
        return evening


def evening_details(season: Season, date: datetime.date) -> dict[str, Any]:
    """Give the date and the short name of a new evening."""
    return {"date": date, "slug": unused_slug(Tournament, f"{season.slug[:38]}-{date}")}


def _entrants(actor: Actor, season: Season, present: Collection[str]) -> list[NewEntrant]:
    ticked = ticked_regulars(season, actor.people_known_to(season.festival), {*present})
    if len(ticked) < len({*present}):
        raise Refusal(
            RefusalCode.CONFLICT, _("The list of people has changed. Check the ticks, and try again.")
        )
    entrants = [one.entrant for one in ticked]
    players = [player for entrant in entrants for player in entrant.players]
    ticks = Counter(player.person_id for player in players)
    if twice := next((player for player in players if ticks[player.person_id] > 1), None):
        raise Refusal(
            RefusalCode.INVALID, _("%(name)s is ticked twice, alone or in teams.") % {"name": twice.name}
        )
    return entrants


def _give_up(actor: Actor, season: Season, game_ids: Collection[int]) -> None:
    """Give up these games, and finish each evening that then waits for none.

    A game that has had its result meanwhile is kept.
    """
    for evening in unfinished_evenings(season) if game_ids else ():
        given_up = [game for game in evening.games if game.id in game_ids]
        if evening.loses_its_games:
            for game in given_up:
                free_play.remove_game(actor, evening.tournament, game.id)
        if given_up == evening.games:
            finish = free_play.set_ended if evening.loses_its_games else set_closed
            finish(actor, evening.tournament, True)


def _tidy_up(actor: Actor, season: Season, date: datetime.date) -> None:
    """End past evenings of free play, and rename the festival if it is named after one evening or season."""
    home = season.festival
    if list(home.tournaments.values_list("name", flat=True)[:2]) == [home.name]:
        change_festival(actor, home, name=season.name, listed=home.listed)
    elif home.name != season.name and home.seasons.filter(name=home.name).exists():
        change_festival(actor, home, name=_("Club nights"), listed=home.listed)
    forgotten = latest_events(season).filter(
        festival=home, format=Tournament.Format.FREE_PLAY, play_has_ended=False, closed=False, date__lt=date
    )
    for evening in forgotten.filter(date__lt=timezone.localdate()).exclude(
        last_date__gte=timezone.localdate()
    ):
        free_play.set_ended(actor, evening)
