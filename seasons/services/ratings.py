"""Ratings into a season from a list, and out of it into a tournament's seeding."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from seasons.models import Event, Season, SeededRating, StartingRating
from seasons.selectors.book import SeasonBook
from seasons.services.seasons import changing_season
from tournaments import labels, limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Member, Tournament
from tournaments.selectors.people import KnownPeople
from tournaments.services.people.recognising import new_person
from tournaments.services.writing import Actor, Change, changing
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
        return _write_ratings(change, season, list(Member.objects.filter(entrant__tournament=tournament)))


def seed_the_unrated(change: Change, **_signal: Any) -> int:
    """A rating that was typed or imported is left as it is."""
    return seed(change, Member.objects.filter(entrant__tournament=change.tournament, rating=None))


def seed(change: Change, members: Collection[Member], **_signal: Any) -> int:
    """Give these members their ratings in the tournament's latest season, if it seeds."""
    events = Event.objects.filter(tournament=change.tournament, season__seeds_by_rating=True)
    event = events.order_by("season").last()
    return _write_ratings(change, event.season, list(members)) if event and members else 0


def _write_ratings(change: Change, season: Season, members: Sequence[Member]) -> int:
    ratings, changed = SeasonBook(season).present_ratings(), []
    seeded = [
        SeededRating(member=member, rating=min(max(ratings[member.person_id], 0), limits.RATING))
        for member in members
        if member.person_id in ratings
    ]
    for one in seeded:
        if one.rating != one.member.rating:
            one.member.rating = one.rating
            changed.append(one.member)
    SeededRating.objects.bulk_create(
        seeded, update_conflicts=True, update_fields=["rating"], unique_fields=["member"]
    )
    Member.objects.bulk_update(changed, ["rating"], batch_size=200)
    if changed:
        change.log(LogEvent.RATINGS_TAKEN, name=season.name, count=len(changed))
    return len(changed)
