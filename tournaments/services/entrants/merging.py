"""Making one entrant of a player who was entered twice."""

import math
from itertools import product

from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import Sameness, compare
from tournaments.identity.partners import pair_off
from tournaments.models import (
    Application,
    AvoidedPair,
    Entrant,
    Festival,
    Member,
    Pairing,
    Person,
    Result,
    Seat,
    Tournament,
)
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.entrants.seeding import listed_ratings
from tournaments.selectors.entrants.sign_ups import present_players
from tournaments.selectors.entrants.substitutions import Substitution, substitutions_of
from tournaments.selectors.finals import finalists
from tournaments.selectors.people.known import profile_of, tournaments_with_both
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants.applications import disown_links
from tournaments.services.entrants.doubles import require_free_to_return
from tournaments.services.entrants.entering import delete_entrants, find_entrant
from tournaments.services.entrants.fees import note_fees, pool_payments
from tournaments.services.people.directory import absorb
from tournaments.services.rounds import seating
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import labels


def merge(actor: Actor, tournament: Tournament, kept_number: int, double_number: int) -> None:
    """Merge a double into the kept entrant, who keeps in each round the game that was really played."""
    with changing(actor, tournament) as change:
        kept, double = find_entrant(tournament, kept_number), find_entrant(tournament, double_number)
        if kept == double:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        change.names(kept_number, double_number)
        state = State(tournament)
        if double_number in finalists.with_a_place(state):
            message = _(
                "%(name)s is a finalist. Merge the two from that entrant’s page, then correct the name there."
            )
            raise Refusal(RefusalCode.FINALS_BEGUN, message % {"name": state.entrants[double_number]})
        if state.entrants[double_number].substitutions:
            sentence = _(
                "“%(double)s” has had a substitute. Its rounds will all show %(kept)s, whoever played them. "
                "To keep those names, merge from the other entrant’s page."
            )
            names = {"double": state.entrants[double_number], "kept": state.entrants[kept_number]}
            change.foretell(Consequence(("substitute-forgotten", double.pk), sentence % names))
        seating.delete_pairings(Pairing.objects.filter(seats__entrant=double, round__published=False))
        entrants = [state.entrants[double_number], state.entrants[kept_number]]
        for round_ in state.published:
            seats = [(game, entrant) for entrant in entrants if (game := state.game_of(entrant, round_))]
            if len(seats) == len(entrants):
                _vacate_one(seats)
        double.seats.filter(round__published=True).update(entrant=kept)
        people = list(double.members.values_list("person_id", flat=True))
        _take_arrangements(kept, double)
        returns = kept.withdrawn and not double.withdrawn
        _take_missing_details(kept, double)
        if not _merge_players(change, kept, double):
            disown_links(double)
        change.log(LogEvent.ENTRANT_MERGED, entrant=kept.pk, players=people)
        players = present_players(kept)
        Application.objects.filter(entrant=double).update(
            entrant=kept, person=players[0], former_players=players
        )
        delete_entrants([double])
        note_fees(tournament, number=kept_number)
        if returns:
            require_free_to_return(kept)


def _take_missing_details(kept: Entrant, double: Entrant) -> None:
    kept.withdrawn &= double.withdrawn
    kept.checked_in |= double.checked_in
    kept.fixed_table = kept.fixed_table or double.fixed_table
    pool_payments(kept, double)
    kept.is_note_from_a_list = False
    kept.fee = double.fee if kept.fee is None else kept.fee
    kept.note = " ".join(filter(None, dict.fromkeys((kept.note, double.note))))
    if len(kept.note) > limits.TEXT:
        raise Refusal(
            RefusalCode.LIMIT, _("Their two private notes are too long together. Shorten one first.")
        )
    kept.first_round = min(kept.first_round, double.first_round)
    require_valid_fields(kept)
    kept.save()


def _merge_players(change: Change, kept: Entrant, double: Entrant) -> bool:
    """Merge each player with their double, and tell whether the two entrants had the very same players."""
    twins = set[int]()
    ours, theirs = (list(one.members.filter(last_round=None)) for one in (kept, double))
    history = substitutions_of(kept.tournament)
    swaps = [swap for one in (kept, double) for swap in history.get(one.number, ())]
    for member, twin in _counterparts(ours, theirs):
        if _are_player_and_substitute(member.person, twin.person, swaps):
            continue
        twins.add(twin.pk)
        member.is_category_derived |= twin.is_category_derived and not member.category
        for detail in ("club", "category"):
            setattr(member, detail, getattr(member, detail) or getattr(twin, detail))
        if not member.rating or (twin.has_own_rating and not member.has_own_rating):
            member.rating, member.rating_source = twin.rating, twin.rating_source
        member.add_spellings(twin.spellings)
        member.save()
        if _may_become_one(change, member.person, twin.person, kept.tournament_id):
            _merge_people(change, member.person, twin.person, kept.tournament_id)
        elif member.person.is_anonymous != twin.person.is_anonymous:
            anonymous, named = sorted((member.person, twin.person), key=lambda one: not one.is_anonymous)
            sentence = _(
                "The name %(name)s is not erased. To erase it, merge it from the page of "
                "%(anonymous)s, under “People”."
            )
            change.remark(sentence % {"name": named.name, "anonymous": anonymous.name})
    return len(ours) == len(theirs) == len(twins)


def _counterparts(ours: list[Member], theirs: list[Member]) -> list[tuple[Member, Member]]:
    """Pair each player with their double. A team's may be in any order, and a partner may be someone else."""
    if len(ours) == len(theirs) == 1:
        return [(ours[0], theirs[0])]
    weights = {}
    for (seat, member), (place, twin) in product(enumerate(ours), enumerate(theirs)):
        match = compare(profile_of(member.person), profile_of(twin.person))
        if match.has_near_names and (match.is_likely or not match.may_be_spouses):
            weights[seat, place] = math.inf if member.person == twin.person else match.weight
    return [(ours[seat], theirs[place]) for seat, place in pair_off(weights).items()]


def _are_player_and_substitute(one: Person, other: Person, swaps: list[Substitution]) -> bool:
    """Tell whether one of the two, or their double, gave up a place that the other then held."""
    holders = [person for swap in swaps for person in (swap.leaver, swap.comer)]
    if one in holders and other in holders:
        return one != other
    if one not in holders and other not in holders:
        return False
    holder, outsider = (one, other) if one in holders else (other, one)
    closest = max([holder, *holders], key=lambda each: compare(profile_of(outsider), profile_of(each)).weight)
    return closest != holder and compare(profile_of(outsider), profile_of(closest)).has_near_names


def _take_arrangements(kept: Entrant, double: Entrant) -> None:
    """Give the kept entrant the double's rounds off, and the opponents whom the double was to avoid.

    Where both sit out the same round, the kept entrant's arrangement stays.
    """
    double.sit_outs.exclude(round_number__in=kept.sit_outs.values("round_number")).update(entrant=kept)
    for pair in AvoidedPair.objects.filter(Q(entrant=double) | Q(other=double)):
        if (avoided := pair.other if pair.entrant == double else pair.entrant) != kept:
            first, second = sorted((kept, avoided), key=lambda one: one.number)
            AvoidedPair.objects.get_or_create(entrant=first, other=second)


def _merge_people(change: Change, kept: Person, double: Person, tournament_id: int) -> None:
    """Merge the people behind two merged entrants.

    The desk is asked first if that would show in another tournament or in a list of ratings. With nobody to
    ask, the two people then stay apart. It is also asked if they look different, as after a wrong pick.
    """
    elsewhere = (
        Tournament.objects.filter(entrants__members__person=double).exclude(pk=tournament_id).distinct()
    )
    is_rated = double.name != kept.name and listed_ratings(Person.objects.filter(pk=double.pk))
    look_different = compare(profile_of(kept), profile_of(double)).verdict == Sameness.DIFFERENT
    if elsewhere or is_rated or (look_different and change.actor.press):
        button = f"answer_only_here_{double.pk}"
        if not change.actor.press or change.was_answered(button):
            return
        visible = [one for one in elsewhere if change.actor.role(one.festival_id)]
        values = {"double": double, "kept": kept, "tournaments": labels.listed(visible) if visible else "…"}
        if elsewhere:
            sentence = _("%(double)s will become %(kept)s in other tournaments too: %(tournaments)s.")
        elif is_rated:
            sentence = _("%(old)s will be called %(new)s in the list of ratings too.")
            values |= {"old": double.name, "new": kept.name}
        else:
            sentence = _(
                "%(double)s and %(kept)s look like two people. "
                "From now on, any entry of %(double)s will be taken for %(kept)s."
            )
        alternative = button, _("Go on, but leave %(double)s as they are elsewhere") % values
        facts = "one-person", kept.pk, double.pk, sorted(change.actor.press.answers)
        change.foretell(Consequence(facts, sentence % values, alternative))
    merge_line = absorb(change, kept, double)
    if kept.memberships.exclude(entrant__tournament=tournament_id).exists():
        change.log(LogEvent.PEOPLE_MERGED, **merge_line)


def _may_become_one(change: Change, one: Person, other: Person, tournament_id: int) -> bool:
    if one == other or one.is_anonymous or other.is_anonymous:
        return False
    if Festival.objects.filter(pk__in=change.lost_festivals, people__in=(one, other)).exists():
        return False
    return not tournaments_with_both(one, other).exclude(pk=tournament_id).exists()


def _vacate_one(seats: list[tuple[Game, RosterEntrant]]) -> None:
    """Free one of the two seats that the merged entrants hold in a round, or refuse if both played."""
    if seats[0][0] is seats[1][0] and not seats[0][0].is_played:
        return seating.delete_pairings(Pairing.objects.filter(pk=seats[0][0].id))
    empty = [(game, entrant) for game, entrant in seats if not game.second or _forfeited(game, entrant)]
    if not empty and seats[0][0].is_free:
        message = _("These two played each other, in game %(number)s. Remove that game first.")
        raise Refusal(RefusalCode.BOTH_PLAYED, message % {"number": seats[0][0].round})
    if not empty:
        message = _("Both have a game in round %(number)s. Record a forfeit for one, or free its table.")
        raise Refusal(RefusalCode.BOTH_PLAYED, message % {"number": seats[0][0].round})
    # The double's seat goes, unless it was excused and the other's is a forfeit.
    is_excused = empty[0][0].kind == ResultKind.ABSENT and empty[-1][0].kind != ResultKind.BYE
    game, entrant = empty[-1 if is_excused else 0]
    if not game.second:
        return seating.delete_pairings(Pairing.objects.filter(pk=game.id))
    # The opponent keeps their own side of the forfeit.
    Seat.objects.filter(pairing=game.id, entrant=entrant.id).delete()
    Seat.objects.filter(pairing=game.id).update(position=Seat.FIRST)
    Pairing.objects.filter(pk=game.id).update(table=None, version=F("version") + 1)
    kind = ResultKind.FORFEIT if game.kind == ResultKind.DOUBLE_FORFEIT else ResultKind.FORFEIT_WIN
    Result.objects.filter(pairing=game.id, is_current=True).update(kind=kind)
    return None


def _forfeited(game: Game, entrant: RosterEntrant) -> bool:
    own = ResultKind.FIRST_FORFEIT if entrant is game.first else ResultKind.SECOND_FORFEIT
    return game.is_confirmed and game.kind in (own, ResultKind.DOUBLE_FORFEIT)
