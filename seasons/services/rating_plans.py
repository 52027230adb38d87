"""What a list of ratings would change: whose each row is, and how it differs from the list in force."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from seasons.models import Season
from seasons.selectors.starting import ListedRating, list_in_force
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import Comparison, Profile, Register, Sameness
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.placeholders import is_placeholder
from tournaments.models import Person
from tournaments.selectors.people.known import KnownPeople, Recognition, profile_of
from tournaments.services.people import details, licences
from tournaments.services.people.questions import PersonQuestion, Place, put_questions
from tournaments.services.writing import Actor
from tournaments.wording.match_words import both_versions, reasons

MOST_PROBLEMS = 20


class RatingLine(NamedTuple):
    """A row that gives a rating. `person` is None for someone new, and `before` for someone not yet rated.

    `other_changes` tells in words what else the row changes of the person, such as their club.
    """

    row: int
    player: NewPlayer
    person: Person | None
    before: int | None
    other_changes: Sequence[str]

    @property
    def name(self) -> str:
        return self.person.name if self.person else str(self.player.parts)


@dataclass
class RatingPlan:
    """How a new list of ratings differs from the list in force.

    `lost` holds the ratings that it removes. A plan with `problems` cannot be saved.
    """

    lines: list[RatingLine]
    lost: list[ListedRating]
    questions: list[PersonQuestion]
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def added(self) -> list[RatingLine]:
        return [line for line in self.lines if line.before is None]

    @property
    def changed(self) -> list[RatingLine]:
        return [line for line in self.lines if line.before not in (None, line.player.rating)]

    @property
    def differing(self) -> list[RatingLine]:
        kept = (line for line in self.lines if line.before == line.player.rating and line.other_changes)
        return [*self.changed, *self.added, *kept]

    @property
    def overwritten(self) -> set[str]:
        """Give a mark for each rating that is replaced or removed, to tell whether a preview showed it."""
        changed = {f"{one.person.pk}:{one.before}:{one.player.rating}" for one in self.changed if one.person}
        return changed | {f"{one.person.pk}:{one.rating}" for one in self.lost}

    @property
    def counts(self) -> dict[str, int]:
        differences = {"added": len(self.added), "changed": len(self.changed), "removed": len(self.lost)}
        return {"count": len(self.lines), **differences}

    @property
    def summary(self) -> str:
        if not (self.differing or self.lost):
            return _("Starting ratings: %(count)s. Nothing differs from the list in force.") % self.counts
        sentence = _(
            "Starting ratings: %(count)s. Added: %(added)s. Changed: %(changed)s. Removed: %(removed)s."
        )
        return sentence % self.counts

    def in_words(self) -> Iterator[str]:
        """Tell the differences, for those who have no preview."""
        yield from self.remarks
        if names := [line.name for line in self.lines if not line.person]:
            yield _("Not known until now: %(names)s.") % {"names": ", ".join(names)}
        if names := [f"{line.person} {line.before} → {line.player.rating}" for line in self.changed]:
            yield _("With another starting rating: %(names)s.") % {"names": ", ".join(names)}
        if names := [f"{one.person} {one.rating}" for one in self.lost]:
            yield _("No longer with a starting rating: %(names)s.") % {"names": ", ".join(names)}
        for line in self.lines:
            yield from (f"{line.name} · {change}." for change in line.other_changes)


def plan_ratings(
    actor: Actor, season: Season, rows: Sequence[NewEntrant], answers: Mapping[str, str] | None = None
) -> RatingPlan:
    """Work out what importing a list of ratings would do, and write nothing.

    `answers` are a preview's, about who is who: a question with no answer takes the likelier one. If
    `answers` is None, nobody can be asked, and a doubt makes a new person.
    """
    listed, remarks = _listed_players(rows)
    # Lists write 0 for the unrated. Contacts tell who someone is, but a list of ratings stores none.
    rated = {
        place: replace(one, email="", phone="", unstored_contacts=(one.email, one.phone))
        for place, one in listed.items()
        if one.rating
    }
    if not rated:
        words = _(
            "This list has no rating. It needs a column of ratings. "
            "For example, under the header “player,rating”: “Odile Marchais,1820”."
        )
        raise Refusal(RefusalCode.BAD_FILE, words)
    if len(rated) > limits.ENTRANTS:
        raise Refusal(RefusalCode.LIMIT, _("Give at most %(limit)s ratings.") % {"limit": limits.ENTRANTS})
    known = KnownPeople(actor.people_known_to(season.festival), season.festival_id, rated.values())
    in_force = list_in_force(season)
    found = {place: known.recognise(one) for place, one in rated.items()}
    players, people, questions = put_questions(
        known, _with_the_restated(known, rated, found, in_force), answers or {}
    )
    places = {"{}.{}".format(*place): place for place in rated}
    for question in questions if answers is not None else ():
        place = places[question.key]
        players[place] = question.answered(question.answer)
        people.pop(place, None)
        if person_id := players[place].person_id:
            people[place] = person_id
    who = {place: known.by_id.get(people.get(place, 0)) for place in players}
    held = licences.held_by_others(
        known, {place: licences.grant_to(known, player, who[place]) for place, player in players.items()}
    )
    remarks += [one.remark for one in held.values()]
    remarks += [
        f"{person.name} · {sentence}"
        for place, player in players.items()
        if (person := who[place]) and not player.takes
        for sentence in _left_out(player, profile_of(person), known.spellings(person))
    ]
    lines = [
        _line(place[0], player, who[place], known, in_force, gets_licence=place not in held)
        for place, player in players.items()
    ]
    kept = set(people.values())
    plan = RatingPlan(
        lines, [one for pk, one in in_force.items() if pk not in kept], questions, remarks=remarks
    )
    _check_for_repeats(plan, listed, people, found)
    return plan


def _left_out(player: NewPlayer, known: Profile, spellings: Sequence[Profile]) -> list[str]:
    """Word what a row does not change. With no entry to hold its club, that may be the club too."""
    given = profile_of(player)
    club = ["club"] if details.is_club_declined(given, known, spellings) else []
    return [*details.left_out(player, known, spellings), *details.answered_before(given, known, club)]


def _listed_players(rows: Sequence[NewEntrant]) -> tuple[dict[Place, NewPlayer], list[str]]:
    """Give the players by place, and remarks on those left out. Rows with no number count from 1."""
    players, remarks = {}, []
    for count, row in enumerate(rows, 1):
        for seat, player in enumerate(row.players):
            if is_placeholder(player.name):
                remarks.append(_("%(typed)s stands for nobody, and was left out.") % {"typed": player.name})
            else:
                players[row.row or count, seat] = player
    return players, remarks


def _with_the_restated(
    known: KnownPeople,
    players: Mapping[Place, NewPlayer],
    found: Mapping[Place, Recognition | None],
    in_force: Mapping[int, ListedRating],
) -> dict[Place, NewPlayer]:
    """Among namesakes who fit a row equally well, choose the one who already has the row's rating.

    A list whose questions were answered once thus asks nothing the next time.
    """
    settled, taken = dict(players), set[int]()
    for place, player in players.items():
        best = found[place]
        if best and not best.is_sure and any(player.unstored_contacts):
            # No contact is stored, so only the rating remembers the answer to a doubt that one raised.
            best = known.recognise(replace(player, unstored_contacts=("", "")))
        for one in (best, *best.others) if best else ():
            listed = in_force.get(one.person.pk)
            fits = best and one.match.verdict == Sameness.SAME and one.match.weight == best.match.weight
            if fits and listed and listed.rating == player.rating and one.person.pk not in taken:
                settled[place] = replace(player, person_id=one.person.pk)
                taken.add(one.person.pk)
                break
    return settled


def _line(
    row: int,
    player: NewPlayer,
    person: Person | None,
    known: KnownPeople,
    in_force: Mapping[int, ListedRating],
    *,
    gets_licence: bool,
) -> RatingLine:
    if not person:
        return RatingLine(row, player, None, None, ())
    given, stored = profile_of(player), profile_of(person)
    updates = details.updates(player, stored, known.spellings(person))
    if not gets_licence:
        del updates["licence"]
    fields = [name for name, value in updates.items() if value != getattr(stored, name)]
    before = in_force[person.pk].rating if person.pk in in_force else None
    return RatingLine(row, player, person, before, both_versions(stored, given, fields))


def _check_for_repeats(
    plan: RatingPlan,
    listed: Mapping[Place, NewPlayer],
    people: Mapping[Place, int],
    found: Mapping[Place, Recognition | None],
) -> None:
    """Refuse two rows that are one person's, and remark on two that only look alike."""
    repeats = dict(_rows_of_one_known_person(people, found))
    for earlier, place, match in _rows_alike(listed):
        if earlier in people and place in people:
            continue
        dates = {listed[earlier].birth_date, listed[place].birth_date} - {""}
        if match.verdict == Sameness.SAME and len(dates) < 2:
            repeats.setdefault(place, earlier)
        elif (match.is_likely or match.agrees("licence")) and listed[earlier].rating and listed[place].rating:
            sentence = _(
                "Rows %(first)s and %(second)s count as two people, though they look alike: %(reasons)s."
            )
            plan.remarks.append(
                sentence % {"first": earlier[0], "second": place[0], "reasons": reasons(match)}
            )
    sentence = _(
        "Rows %(first)s and %(second)s are both %(name)s. Keep one, or if they are two people, "
        "give each their club, licence or year of birth."
    )
    plan.problems = [
        sentence % {"first": earlier[0], "second": place[0], "name": listed[earlier].parts}
        for place, earlier in sorted(repeats.items())[:MOST_PROBLEMS]
    ]


def _rows_alike(listed: Mapping[Place, NewPlayer]) -> Iterator[tuple[Place, Place, Comparison]]:
    """Give each row with the earlier one that is most like it, unless neither has a rating."""
    rated, everyone = Register[Place](), Register[Place]()
    for place, player in listed.items():
        profile = profile_of(player)
        for one in (everyone if player.rating else rated).candidates(profile)[:1]:
            yield one.who, place, one.match
        everyone.add(place, profile)
        if player.rating:
            rated.add(place, profile)


def _rows_of_one_known_person(
    people: Mapping[Place, int], found: Mapping[Place, Recognition | None]
) -> Iterator[tuple[Place, Place]]:
    """Give each row with an earlier one that is the same person's, by an answer or by a merged spelling."""
    firsts: dict[int, Place] = {}
    for place, person_id in sorted(people.items()):
        if (first := firsts.setdefault(person_id, place)) != place:
            yield place, first
    for place, one in found.items():
        if place not in people and one and one.is_sure and (other := firsts.get(one.person.pk)):
            rival = found[other]
            if one.spelling or (rival and rival.spelling):
                yield max(place, other), min(place, other)
