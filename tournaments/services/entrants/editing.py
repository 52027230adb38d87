"""Correcting an entrant's details, and putting another person in a player's place."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from django.db.models import F, Model
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import Profile, compare
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.likeness import Likeness, likeness
from tournaments.identity.partners import pair_off
from tournaments.models import Entrant, Member, Person, Tournament
from tournaments.models.festival import new_uid
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS, as_new_player
from tournaments.selectors.entrants.seeding import listed_ratings
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import applications, fees, seeding
from tournaments.services.entrants.doubles import (
    Seated,
    first_free_round,
    point_out_doubles,
    point_out_lookalikes,
    require_free,
    require_free_since,
)
from tournaments.services.entrants.entering import (
    find_entrant,
    new_entrant_row,
    new_member,
    next_round_number,
    require_someone,
)
from tournaments.services.people import licences
from tournaments.services.people.details import (
    HIDDEN,
    differences,
    private_details,
    update_person,
    with_correction,
)
from tournaments.services.people.directory import require_not_anonymous
from tournaments.services.people.leaving import letting_go, tie_spellings
from tournaments.services.people.recognising import Recogniser
from tournaments.services.setup.categories import CategoryList, place_again
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing
from tournaments.text import tidy
from tournaments.wording import labels

PRIVATE = ("fee", "note")


def edit_entrant(actor: Actor, tournament: Tournament, number: int, new: NewEntrant, **details: Any) -> None:
    """Change an entrant's players and its other `details`.

    The first player of `new` corrects the first present player, and so on. Any more are added as partners.
    If `new` has fewer, those whom it does not name leave the team.
    """
    with changing(actor, tournament) as change:
        entrant = find_entrant(tournament, number)
        new_entrant_row(tournament, new)
        members, categories = _present(entrant), CategoryList(tournament)
        before = [member.person_id for member in members]
        staying = _who_stays(members, new.players)
        for member, former, typed in zip(staying, members, new.players, strict=False):
            _edit_member(change, member, _without_leftovers(typed, member, former), categories)
        require_someone(new.players[len(members) :])
        for typed in new.players[len(members) :]:
            _add_partner(change, entrant, typed, categories)
        for member in (one for one in reversed(members) if one not in staying):
            _foretell_leaving(change, member)
            with letting_go(leaving := entrant.members.filter(place=member.place)):
                leaving.delete()
            for place in range(member.place + 1, members[-1].place + 1):
                entrant.members.filter(place=place).update(place=F("place") - 1)
        if (after := [member.person_id for member in _present(entrant)]) != before:
            change.log(LogEvent.ENTRANT_TEAM_CHANGED, entrant=entrant.pk, players=after)
            applications.follow_players(entrant, before)
        for member, old in place_again(tournament, number=number):
            if member.person_id in before:
                changes = {"category": [old, member.category]}
                change.log(LogEvent.ENTRANT_EDITED, players=[member.person_id], changes=changes)
        edit_details(actor, tournament, number, team_name=new.team_name, **details)


def edit_details(actor: Actor, tournament: Tournament, number: int, **details: Any) -> None:
    """Change an entrant's own fields: its team's name, table, fee or note."""
    with changing(actor, tournament, stays_in_it=True) as change:
        entrant = find_entrant(tournament, number)
        if changes := _save(entrant, details):
            if "note" in changes:
                _save(entrant, {"is_note_from_a_list": False})
            hidden = {field: HIDDEN for field in PRIVATE if field in changes}
            players = [member.person_id for member in _present(entrant)]
            change.log(LogEvent.ENTRANT_EDITED, players=players, changes=changes | hidden)
        fees.note_fees(tournament, number=number)


def set_category(actor: Actor, tournament: Tournament, numbers: Collection[int], category: str) -> None:
    with changing(actor, tournament, stays_in_it=True) as change:
        name = CategoryList(tournament).name_for(category)
        members = Member.objects.filter(entrant__tournament=tournament, entrant__number__in=numbers)
        for member in members.exclude(category=name):
            changes, member.category = {"category": [member.category, name]}, name
            require_valid_fields(member)
            change.log(LogEvent.ENTRANT_EDITED, players=[member.person_id], changes=changes)
        members.update(category=name, is_category_derived=False)
        place_again(tournament, number__in=numbers)
        fees.note_fees(tournament, number__in=numbers)


def substitute(
    actor: Actor,
    tournament: Tournament,
    number: int,
    leaver_id: int,
    typed: NewPlayer,
    from_round: int,
    *,
    vacated: Collection[Seated] = (),
    is_from_a_list: bool = False,
) -> None:
    """Put someone in a player's place from a round on.

    The opposite substitution, from the same round, undoes it. `vacated` lists seats that are given up in the
    same write, so their players are free to be the substitute.
    """
    with changing(actor, tournament) as change:
        entrant = find_entrant(tournament, number)
        if not (leaver := next((one for one in _present(entrant) if one.person_id == leaver_id), None)):
            raise Refusal(RefusalCode.NOT_FOUND, _("This player no longer plays for this entrant."))
        if not leaver.first_round <= from_round <= next_round_number(tournament):
            message = _("Choose a round from %(first)s to %(last)s.")
            rounds = {"first": leaver.first_round, "last": next_round_number(tournament)}
            raise Refusal(RefusalCode.INVALID, message % rounds, field="from_round")
        before = [member.person_id for member in _present(entrant)]
        require_someone([typed])
        require_free(tournament, typed, vacated)
        if not is_from_a_list:
            point_out_lookalikes(change, entrant, typed)
        own, typed = applications.take_from_the_queue(change, entrant, typed)
        (recogniser := Recogniser.of(change, tournament)).free_the_withdrawn(tournament)
        recogniser.taken -= {person_id for _number, person_id in vacated}
        (who,) = recogniser.people_for([typed])
        require_free_since(entrant, person := who.person, from_round)
        typed = typed.as_person(person.pk)
        category = CategoryList(tournament).name_for(typed.category) or leaver.category
        comer = new_member(entrant, leaver.place, who, typed, category)
        comer.first_round, leaver.last_round = from_round, from_round - 1
        leaver.save()
        with letting_go(leaving := entrant.members.filter(pk=leaver.pk, first_round=from_round)):
            leaving.delete()
            earlier = entrant.members.filter(place=leaver.place, person=person, last_round=from_round - 1)
            if earlier.update(last_round=None):
                tie_spellings(entrant.members.get(place=leaver.place, last_round=None), comer.spellings)
            else:
                comer.save()
                seeding.update_ratings(change, [comer])
        applications.follow_players(entrant, before)
        if own:
            applications.settle_as_substitute(own, comer)
        values = {"entrant": entrant.pk, "leaver": [leaver_id], "players": [person.pk], "round": from_round}
        if is_from_a_list:
            values["is_from_a_list"] = True
        change.log(LogEvent.ENTRANT_SUBSTITUTED, "", **values)


def _present(entrant: Entrant) -> list[Member]:
    return list(entrant.members.filter(last_round=None).select_related("person"))


def _who_stays(members: list[Member], players: Sequence[NewPlayer]) -> list[Member]:
    """Give the member whom each of `players` corrects. Their order cannot tell once one has been left out."""
    if len(players) >= len(members):
        return members
    matches = {
        (place, seat): compare(profile_of(typed), profile_of(member.person))
        for (place, typed), (seat, member) in product(enumerate(players), enumerate(members))
    }
    found = pair_off({pair: match.weight for pair, match in matches.items() if match.has_near_names})
    others = (member for seat, member in enumerate(members) if seat not in found.values())
    return [members[found[place]] if place in found else next(others) for place in range(len(players))]


def _without_leftovers(typed: NewPlayer, member: Member, former: Member) -> NewPlayer:
    """Give a player who was retyped in a partner's place their own details, where the partner's were left."""
    if member == former:
        return typed
    own, theirs = as_new_player(member), as_new_player(former)
    left = (
        name for name in ("club", "rating", *PRIVATE_DETAILS) if getattr(typed, name) == getattr(theirs, name)
    )
    return replace(typed, **{name: getattr(own, name) for name in left})


def _add_partner(change: Change, entrant: Entrant, typed: NewPlayer, categories: CategoryList) -> None:
    require_free(entrant.tournament, typed)
    point_out_lookalikes(change, entrant, typed)
    own, typed = applications.take_from_the_queue(change, entrant, typed)
    (recogniser := Recogniser.of(change, entrant.tournament)).free_the_withdrawn(entrant.tournament)
    (who,) = recogniser.people_for([typed])
    category = categories.name_for(typed.category)
    partner = new_member(entrant, _present(entrant)[-1].place + 1, who, typed, category)
    partner.first_round = first_free_round(entrant.tournament, who.person)
    partner.save()
    seeding.update_ratings(change, [partner])
    if own:
        applications.settle_as_substitute(own, partner)


def _edit_member(change: Change, member: Member, typed: NewPlayer, categories: CategoryList) -> None:
    assert change.tournament
    person, own = member.person, {"club": typed.club, "rating": typed.rating}
    if typed.parts != person.parts:
        require_someone([replace(typed, person_id=None)])
    shown = member.category
    details = {"name": typed.parts, **private_details(typed)}
    if person.is_anonymous and (typed.parts != person.parts or any(private_details(typed).values())):
        require_not_anonymous(person)
    if _is_someone_else(change, member, typed):
        newcomer = _newcomer(person, typed)
        point_out_doubles(
            change, change.tournament, [NewEntrant((newcomer,))], asks=True, but=member.entrant.number
        )
        applications.point_out_application(change, change.tournament, newcomer)
        with letting_go(leaving := Member.objects.filter(pk=member.pk)):
            member.filed.pop("spellings", None)
            leaving.update(merged_from=None, filed=member.filed)
        Recogniser.of(change, change.tournament).people_for([newcomer])[0].seat(member)
        # A file from before this change still finds the member, and leaves the newcomer in place.
        member.filed["uid"] = [*member.filed.get("uid", ()), member.uid]
        member.uid = new_uid()
        member.save()
    elif not person.is_anonymous:
        is_latest = not person.memberships.filter(pk__gt=member.pk).exists()
        has_moved = is_latest and tidy(typed.club) != member.club
        known = profile_of(person)
        # A list's row names its person, and the list's preview has settled its licence.
        if not typed.person_id:
            details["licence"] = tidy(licences.edited(change, change.tournament.festival, person, typed))
        update_person(change, person, details | {"club": tidy(typed.club)} if has_moved else details)
        _note_what_is_added(member, known)
    is_typed = typed.rating != member.rating or not (typed.is_rating_recalled or member.has_own_rating)
    if is_typed and _save(member, {"rating_source": Member.RatingSource.TYPED}):
        change.touch()
    # A category that the form sends back unchanged does not count as typed.
    is_left = typed.is_category_derived is None and typed.category == shown
    if not (is_left or typed.is_category_derived):
        member.refresh_from_db(fields=["category", "is_category_derived"])
        own["category"] = categories.name_for(typed.category, typed.birth_year)
        _save(member, {"is_category_derived": bool(own["category"]) and not tidy(typed.category)})
    if changes := _save(member, own):
        change.log(LogEvent.ENTRANT_EDITED, players=[member.person_id], changes=changes)


def _newcomer(former: Person, typed: NewPlayer) -> NewPlayer:
    """Give the player typed over another, without the former's private details that the form still held."""
    own: dict[str, Any] = {
        name: value for name, value in private_details(typed).items() if value != getattr(former, name)
    }
    return NewPlayer(str(typed.parts), typed.club, surname=typed.surname, **own)


def _note_what_is_added(member: Member, known: Profile) -> None:
    """Record on the member the details that this edit added to its person.

    If the entry turns out to be someone else's, those details must leave with it.
    """
    fields = [name for name in PRIVATE_DETAILS if not getattr(known, name) or name in member.differences]
    if added := differences(profile_of(member.person), known, ["club", *fields]):
        _save(member, {"differences": with_correction(member.differences, added)})


def _is_someone_else(change: Change, member: Member, typed: NewPlayer) -> bool:
    """Whether a name typed over a member's means another person, and not a correction.

    A correction holds in every tournament, so the desk is asked when the person has other tournaments or a
    listed rating. With nobody to ask, the name is then taken for another person's. The desk is also asked
    when the name is that of someone known, or would come with the person's private details.
    """
    person, button = member.person, f"answer_someone_else_{member.pk}"
    if typed.person_id or _mends_a_slip(change, member, typed):
        return False
    values = {"old": person.name, "new": str(typed.parts)}
    elsewhere = Tournament.objects.filter(entrants__members__person=person).exclude(
        entrants=member.entrant_id
    )
    is_rated = bool(listed_ratings(Person.objects.filter(pk=person.pk)))
    if change.was_answered(button) or ((elsewhere or is_rated) and not change.actor.press):
        return True
    facts = "renamed", person.pk, values["new"]
    alternative = button, _("Go on, but %(new)s is someone else, in this tournament only") % values
    if elsewhere or is_rated:
        visible = [one for one in elsewhere if change.actor.role(one.festival_id)]
        values["tournaments"] = labels.listed(visible) if visible else "…"
        sentence = (
            _("%(old)s will be called %(new)s in their other tournaments too: %(tournaments)s.")
            if elsewhere
            else _("%(old)s will be called %(new)s in the list of ratings too.")
        )
        change.foretell(Consequence(facts, sentence % values, alternative))
    elif known := _known_as(change, member, typed):
        values["known"] = str(known)
        sentence = _("%(known)s is already known. Renaming %(old)s as %(new)s keeps them two people.")
        if change.actor.press:
            alternative = button, _("Go on, but enter %(new)s in place of %(old)s") % values
            change.foretell(Consequence(facts, sentence % values, alternative))
        else:
            change.remark(sentence % values)
    elif change.actor.press and any(
        value and value == getattr(person, name) for name, value in private_details(typed).items()
    ):
        sentence = _("%(old)s will be called %(new)s, and keep the same private details.")
        change.foretell(Consequence(facts, sentence % values, alternative))
    if member.entrant.seats.filter(round__published=True).exists():
        sentence = _(
            "The rounds already paired will show %(new)s in place of %(old)s. For a substitute, go back."
        )
        change.foretell(Consequence(("rewritten", person.pk, values["new"]), sentence % values))
    applications.point_out_application(change, member.entrant.tournament, _newcomer(person, typed))
    return False


def _mends_a_slip(change: Change, member: Member, typed: NewPlayer) -> bool:
    """Whether the typed name is the member's own, or a slip away from it and not a twin's or another's."""
    if (found := likeness(member.person.parts, typed.parts)) != Likeness.MISSPELT:
        return found == Likeness.SAME
    if compare(Profile(member.person.parts), Profile(typed.parts)).may_be_relatives:
        return False
    other = _known_as(change, member, typed)
    return not other or likeness(other.parts, typed.parts) != Likeness.SAME


def _known_as(change: Change, member: Member, typed: NewPlayer) -> Person | None:
    """Find a known person, outside the team, whom the player typed over a member may be."""
    assert change.tournament
    festival, newcomer = change.tournament.festival, _newcomer(member.person, typed)
    people = KnownPeople(change.actor.people_known_to(festival), festival.pk, [newcomer])
    found = people.recognise(newcomer, {one.person_id for one in _present(member.entrant)})
    return found.person if found else None


def _foretell_leaving(change: Change, member: Member) -> None:
    if member.entrant.seats.filter(round__published=True).exists():
        sentence = _("%(name)s will no longer appear in this team, even in the rounds already paired.")
        change.foretell(Consequence(("left", member.pk), sentence % {"name": member.person.name}))


def _save(row: Model, details: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Save the details that differ, and return each one's old and new value."""
    tidied = {field: tidy(value) if isinstance(value, str) else value for field, value in details.items()}
    changes = {
        field: [getattr(row, field), new] for field, new in tidied.items() if getattr(row, field) != new
    }
    for field, (_old, new) in changes.items():
        setattr(row, field, new)
    require_valid_fields(row)
    row.save(update_fields=list(changes))
    return changes
