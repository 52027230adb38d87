"""Ratings into a season from a list, and out of it into a tournament's seeding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from seasons.models import Season, StartingRating
from seasons.selectors.book import SeasonBook, book_of
from seasons.services.seasons import changing_season
from tournaments import labels, limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Member, Tournament
from tournaments.selectors.people import KnownPeople
from tournaments.selectors.seeding import SeasonRatings, SeedingRating
from tournaments.services.entrants import seeding
from tournaments.services.people.details import new_person
from tournaments.services.writing import Actor, changing
from tournaments.spreadsheets.placeholders import is_placeholder
from tournaments.spreadsheets.records import NewEntrant


def import_starting_ratings(
    actor: Actor, season: Season, rows: Sequence[NewEntrant]
) -> tuple[int, list[str]]:
    """Replace a season's starting ratings. Return their count, and remarks on the names in doubt."""
    # Lists write 0 for the unrated.
    rated = [(player, player.rating) for row in rows for player in row.players if player.rating]
    if not rated:
        raise Refusal(RefusalCode.BAD_FILE, _("This list has no rating. It needs a column “Rating”."))
    if len(rated) > limits.ENTRANTS:
        raise Refusal(RefusalCode.LIMIT, _("Give at most %(limit)s ratings.") % {"limit": limits.ENTRANTS})
    with changing_season(actor, season) as change:
        home, remarks, ratings = season.festival, [], dict[int, int]()
        newcomers = list[str]()
        known = KnownPeople(actor.people_known_to(home))
        for player, rating in rated:
            if is_placeholder(player.name):
                remarks.append(_("%(typed)s stands for nobody, and was left out.") % {"typed": player.name})
                continue
            found = known.recognise(player, ratings)
            if found and not found.is_sure:
                remark = _("%(typed)s was left out, and may be %(known)s. If so, write the name that way.")
                remarks.append(remark % {"typed": player.name, "known": found.person})
                continue
            if not (person := found and found.person):
                person = new_person(home.organisation_id, replace(player, email="", phone=""))
                person.save()
                person.festivals.add(home)
                newcomers.append(person.name)
            ratings[person.pk] = rating
        if newcomers:
            remarks.append(_("Not known until now: %(names)s.") % {"names": labels.listed(newcomers)})
        season.starting_ratings.all().delete()
        StartingRating.objects.bulk_create(
            StartingRating(season=season, person_id=pk, rating=rating) for pk, rating in ratings.items()
        )
        change.log(LogEvent.RATINGS_IMPORTED, name=season.name, count=len(ratings))
        return len(ratings), remarks


def clear_starting_ratings(actor: Actor, season: Season) -> None:
    with changing_season(actor, season) as change:
        if season.starting_ratings.all().delete()[0]:
            change.log(LogEvent.RATINGS_IMPORTED, name=season.name, count=0)


def take_ratings(actor: Actor, season: Season, tournament: Tournament) -> int:
    """Give a tournament's players their ratings in the season, and return how many changed."""
    with changing(actor, tournament, stays_in_it=True) as change:
        if tournament.rounds.filter(published=True).exists():
            message = _("Play has begun, so this tournament keeps the ratings that it began with.")
            raise Refusal(RefusalCode.PUBLISHED, message)
        if not season.events.filter(tournament=tournament).exists():
            raise Refusal(RefusalCode.NOT_FOUND, _("This tournament is not in that season."))
        ratings = _ratings_of(SeasonBook(season)).by_person
        source = (
            Member.RatingSource.SEASON if season == _seeding_season(tournament) else Member.RatingSource.TAKEN
        )
        members = Member.objects.filter(entrant__tournament=tournament)
        taken = (
            SeedingRating(member, ratings[member.person_id], source, season.name)
            for member in members
            if member.person_id in ratings
        )
        return seeding.save_ratings(change, taken)


def ratings_that_seed(tournament: Tournament, is_writing: bool, **_signal: Any) -> SeasonRatings | None:
    """The present ratings of the season that seeds a tournament, if one does."""
    if not (season := _seeding_season(tournament)):
        return None
    return _ratings_of(SeasonBook(season) if is_writing else book_of(season))


def _seeding_season(tournament: Tournament) -> Season | None:
    return Season.objects.filter(events__tournament=tournament, seeds_by_rating=True).order_by("pk").last()


def _ratings_of(book: SeasonBook) -> SeasonRatings:
    by_person = {pk: min(max(rating, 0), limits.RATING) for pk, rating in book.present_ratings().items()}
    return SeasonRatings(book.season.name, by_person)
