"""Noticing that someone who is being entered is in the tournament already."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import Comparison, Register, Sameness, compare
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Entrant, Member, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.people.known import KnownPeople, profile_of, spellings_of
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.writing import Change
from tournaments.wording.match_words import reasons

# An entrant's number, and the id of one of its people.
Seated = tuple[int | None, int | None]


class Double(NamedTuple):
    """A player of one entrant who is, or may be, a player of another."""

    player: NewPlayer
    other: NewPlayer
    entrant: NewEntrant
    match: Comparison

    @property
    def is_sure(self) -> bool:
        return self.match.verdict == Sameness.SAME


class SeatedPlayers:
    """An index of some entrants' players, under all their spellings, in which to look for doubles."""

    def __init__(self, tournament: Tournament, entrants: Sequence[NewEntrant]) -> None:
        self._spellings = spellings_of(Person.objects.filter(memberships__entrant__tournament=tournament))
        self._seats: list[tuple[NewPlayer, NewEntrant]] = []
        self._register = Register[int]()
        self._by_person: dict[int | None, int] = {}
        for entrant in entrants:
            for player in entrant.players:
                self._seat(player, entrant)

    def add(self, entrant: NewEntrant) -> list[Double]:
        """Add an entrant, and return those of its players who were there already, or may have been."""
        found: list[Double] = []
        for player in entrant.players:
            # Partners who look alike, such as Michel and Michèle, are two.
            doubles = (one for one in self._doubles_of(player) if one.is_sure or one.entrant is not entrant)
            found += islice(doubles, 1)
            self._seat(player, entrant)
        return found

    def _seat(self, player: NewPlayer, entrant: NewEntrant) -> None:
        self._by_person[player.person_id] = len(self._seats)
        for profile in (profile_of(player), *self._spellings.get(player.person_id or 0, ())):
            self._register.add(len(self._seats), profile)
        self._seats.append((player, entrant))

    def _doubles_of(self, player: NewPlayer) -> Iterator[Double]:
        if player.person_id and player.person_id in self._by_person:
            yield Double(
                player, *self._seats[self._by_person[player.person_id]], compare(*[profile_of(player)] * 2)
            )
        for place, _profile, match in self._register.candidates(profile_of(player)):
            other, entrant = self._seats[place]
            # Two players who were picked as different known people are no doubles.
            if not (player.person_id and other.person_id):
                yield Double(player, other, entrant, match)


def point_out_doubles(
    change: Change, tournament: Tournament, news: Sequence[NewEntrant], *, asks: bool, but: int | None = None
) -> None:
    """Check whether any of the new entrants is in the tournament already, other than as number `but`.

    The desk is asked about a sure double, if `asks` is set. With nobody to ask, a sure double is refused when
    it is proven or is in a team. Any other gets a remark.
    """
    field = SeatedPlayers(
        tournament, [one for one in entries.as_new_entrants(tournament) if one.number != but]
    )
    doubles = [field.add(new) for new in news]
    known = cache(lambda: _people_behind(change, tournament, chain(*doubles)))
    for new, own in zip(news, doubles, strict=True):
        for double in own:
            if not double.is_sure and are_two_known_people(double.player, double.other, known()):
                continue
            is_in_a_team = len(new.players) > 1 or len(double.entrant.players) > 1
            if len(new.players) > 1 and double.entrant.withdrawn:
                continue
            values = {
                "typed": double.player.parts,
                "entrant": double.entrant.name,
                "reasons": reasons(double.match),
            }
            if double.is_sure and asks and change.actor.press:
                sentence = (
                    _(
                        "%(typed)s was entered as “%(entrant)s”, who has withdrawn: %(reasons)s. "
                        "To bring them back, open that entry. Go on for a namesake only."
                    )
                    if double.entrant.withdrawn
                    else _(
                        "%(typed)s is already in, as “%(entrant)s”: %(reasons)s. Go on for a namesake only."
                    )
                )
                change.foretell(
                    Consequence(("twice", str(double.player.parts), double.entrant.number), sentence % values)
                )
            elif double.is_sure and (is_in_a_team or double.match.is_proven):
                raise _refusal(double, _("%(typed)s is already in, as “%(entrant)s”: %(reasons)s.") % values)
            else:
                _remark_on(change, double)


def point_out_lookalikes(change: Change, entrant: Entrant, typed: NewPlayer) -> None:
    """Say so if an entrant's new partner or substitute may be playing for another entrant."""
    tournament = entrant.tournament
    others = [
        one
        for one in entries.as_new_entrants(tournament)
        if not one.withdrawn and one.number != entrant.number
    ]
    for double in SeatedPlayers(tournament, others).add(NewEntrant((typed,))):
        if not are_two_known_people(
            double.player, double.other, _people_behind(change, tournament, [double])
        ):
            _remark_on(change, double)


def _remark_on(change: Change, double: Double) -> None:
    sentence = _(
        "%(typed)s may already be in as “%(entrant)s”: "
        "%(reasons)s. If so, open either, and merge them under “Advanced”."
    )
    values = {"typed": double.player.parts, "entrant": double.entrant.name, "reasons": reasons(double.match)}
    change.remark(sentence % values)


def _people_behind(change: Change, tournament: Tournament, doubles: Iterable[Double]) -> KnownPeople:
    players = [player for double in doubles for player in (double.player, double.other)]
    return KnownPeople(change.actor.people_known_to(tournament.festival), expected=players)


def are_two_known_people(player: NewPlayer, other: NewPlayer, known: KnownPeople) -> bool:
    """Whether the two players are already known as different people.

    Relatives look alike every time that they come, and need pointing out only the first time.
    """
    found = map(known.recognise, (player, other))
    return len({one.person for one in found if one and one.is_sure and known.is_in_use(one.person)}) == 2


def require_free(tournament: Tournament, typed: NewPlayer, vacated: Collection[Seated] = ()) -> None:
    """Refuse a partner or a substitute who is playing already, and would be at two tables at once."""
    playing = [
        replace(
            entrant,
            players=tuple(one for one in entrant.players if (entrant.number, one.person_id) not in vacated),
        )
        for entrant in entries.as_new_entrants(tournament)
        if not entrant.withdrawn
    ]
    for double in SeatedPlayers(tournament, playing).add(NewEntrant((typed,))):
        if double.is_sure:
            message = _("%(name)s is already playing in this tournament.")
            raise _refusal(double, message % {"name": double.other.name})


def require_free_to_return(entrant: Entrant) -> None:
    """Refuse to bring back an entrant whose player has joined another since they withdrew."""
    playing = Member.objects.filter(
        entrant__tournament=entrant.tournament_id,
        entrant__withdrawn=False,
        last_round=None,
        person__in=entrant.members.filter(last_round=None).values("person"),
    )
    if member := playing.exclude(entrant=entrant).select_related("person", "entrant").first():
        message = _(
            "%(name)s now plays for entrant number %(number)s, and would be at two tables. "
            "First put a substitute in one of the two, or withdraw that entrant."
        )
        values = {"name": member.person.name, "number": member.entrant.number}
        raise Refusal(RefusalCode.INVALID, message % values)


def require_free_since(entrant: Entrant, person: Person, from_round: int) -> None:
    """Refuse a substitute from a round in which, or after which, they played for another entrant."""
    elsewhere = person.memberships.filter(entrant__tournament=entrant.tournament_id).exclude(entrant=entrant)
    for member in elsewhere.select_related("entrant"):
        if (last := _last_round_played(entrant.tournament, member)) >= from_round:
            message = _(
                "%(name)s plays for entrant number %(number)s up to round %(round)s, and would be at two "
                "tables. Choose a later round."
            )
            values = {"name": person.name, "number": member.entrant.number, "round": last}
            raise Refusal(RefusalCode.INVALID, message % values, field="from_round")


def first_free_round(tournament: Tournament, person: Person) -> int:
    """Find the round after the last in which someone played here, for any entrant."""
    members = person.memberships.filter(entrant__tournament=tournament).select_related("entrant")
    return max((_last_round_played(tournament, member) for member in members), default=0) + 1


def _last_round_played(tournament: Tournament, member: Member) -> int:
    state = State(tournament)
    rounds = (
        game.round
        for game in state.games
        if game.second and (game.is_played or not game.is_confirmed)
        if state.entrants[member.entrant.number] in game.entrants
        if member.first_round <= game.round <= (member.last_round or game.round)
    )
    return max(rounds, default=0)


def _refusal(double: Double, sentence: str) -> Refusal:
    """Make the refusal for a double, with advice on what would let a namesake in."""
    if double.match.is_proven:
        advice = _("If they are two people, one has the other’s licence, birth year or contact. Correct it.")
    elif double.other.club and not double.player.club:
        advice = _("For a namesake, give the club.")
    else:
        advice = _("If they are two people, give each their own club, licence or birth year.")
    return Refusal(RefusalCode.INVALID, f"{sentence} {advice}", field="name")
