"""Finding who is meant by a name typed in free play: an entrant, a known person, or someone new."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import Comparison, Profile, Sameness, compare
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import after_civility, name_key, split_name
from tournaments.models import Entrant, Member, Person, Tournament
from tournaments.selectors.entrants.roster import RosterEntrant, roster
from tournaments.selectors.people.known import KnownPeople, count_uses, profile_of, with_words
from tournaments.selectors.setup.festivals import events_with
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import applications, attendance, entering
from tournaments.services.entrants.doubles import are_two_known_people
from tournaments.services.people.details import remember_spelling
from tournaments.services.people.leaving import tie_spellings
from tournaments.services.setup.categories import CategoryList
from tournaments.services.writing import Change
from tournaments.wording import labels
from tournaments.wording.match_words import reasons

# An entrant's number, or a name.
Named = int | NewPlayer
Meant = TypeVar("Meant", RosterEntrant, Person)
JOINS_NAMES = re.compile(r"\s(?:et|and)\s|[&+/]", re.IGNORECASE)
INITIAL = re.compile(r"[^\W\d_]\.?")


def numbers_of(change: Change, tournament: Tournament, sides: Sequence[Named]) -> list[int]:
    """Return the entrant number of each side, and enter those who are not yet in the tournament.

    One side is never guessed to be the other: Jeanne Dupont may well play Jean Dupont.
    """
    numbers = [_exactly(tournament, named) for named in sides]
    for place, named in enumerate(sides):
        if numbers[place] is None and isinstance(named, NewPlayer):
            others = [one for one in roster(tournament).values() if one.number not in numbers]
            numbers[place] = _exactly(tournament, named) or _guess_or_enter(change, tournament, named, others)
    return [number for number in numbers if number]


def _exactly(tournament: Tournament, named: Named) -> int | None:
    if isinstance(named, int):
        return entering.find_entrant(tournament, named).number
    entrants, key = roster(tournament).values(), _key(named.name)
    if named.person_id:
        return next(
            (one.number for one in entrants if [p.id for p in one.players] == [named.person_id]), None
        )
    same = [one for one in entrants if key in map(_key, (one.name, str(one), one.player_names))]
    if not same:
        spelt = Person.objects.filter(merged_into__memberships__entrant__tournament=tournament)
        people = {one.merged_into_id for one in spelt if _key(one.name) == key}
        if people and _is_someones_own_name(tournament, key):
            return None
        same = [one for one in entrants if len(one.players) == 1 and one.players[0].id in people]
    if len(same) > 1:
        raise _which_of(named, same)
    return same[0].number if same else None


def _is_someones_own_name(tournament: Tournament, key: str) -> bool:
    """Whether a player of the festival bears this name, so that it cannot pass for another's spelling."""
    people = tournament.festival.people.filter(merged_into=None)
    return any(_key(one.name) == key and count_uses(one) for one in with_words(people, key.split()))


def _guess_or_enter(
    change: Change, tournament: Tournament, typed: NewPlayer, entrants: list[RosterEntrant]
) -> int:
    entering.require_someone([typed])
    if not typed.person_id:
        if JOINS_NAMES.search(typed.name):
            message = _("“%(typed)s” is no team here. Enter it first, under Players, or type one name.")
            raise Refusal(RefusalCode.INVALID, message % {"typed": typed.name})
        present = [one for one in entrants if _could_mean(change, tournament, typed, one)]
        present.sort(key=lambda one: -_compared(typed, one).weight)
        absent = _absentees_called(change, tournament, typed)
        # "Marie" is an absent Marie before it is half of an Anne-Marie.
        if not all(_is_half_a_word_of(typed, one.name) for one in absent):
            present = [one for one in present if not _is_half_a_word_of(typed, one.player_names)]
        _point_out_half_a_name(change, typed, [*present, *absent])
        if entrant := _agreed(change, typed, present):
            if len(entrant.players) == 1 and not _is_part_of(typed, entrant.name):
                member = Member.objects.get(entrant=entrant.id, last_round=None)
                tie_spellings(member, [remember_spelling(member.person, profile_of(typed)).pk])
            return entrant.number
        if person := _agreed(change, typed, absent):
            typed = replace(
                typed, name=person.name, surname=person.surname, club=person.club, person_id=person.pk
            )
    # The desk has just been asked about those who are entered.
    is_compared = bool(change.actor.press)
    [entered] = entering.add_entrants(
        change, tournament, [NewEntrant((typed,))], asks=True, is_compared=is_compared
    )
    _recall_club_and_category(tournament, entered)
    applications.point_out_application(change, tournament, typed)
    # A festival's door counts someone as present only once all their events do.
    if Entrant.objects.filter(tournament__in=events_with(tournament), checked_in=True).exists():
        attendance.check_in(change.actor, tournament, [entered.number])
    attendance.foretell_overflow(change, tournament)
    return entered.number


def _recall_club_and_category(tournament: Tournament, entered: Entrant) -> None:
    """Give someone entered by name alone their known club, and their last category if it exists here."""
    member = entered.members.select_related("person").get()
    last = member.person.memberships.exclude(category="").order_by("pk").last()
    category = CategoryList(tournament).find(last.category) if last else None
    member.club = member.club or member.person.club
    member.category = member.category or (category.name if category else "")
    member.save(update_fields=["club", "category"])


def _agreed(change: Change, typed: NewPlayer, candidates: Sequence[Meant]) -> Meant | None:
    """Take the typed name for the first candidate, unless it may be a relative's, and have the desk asked.

    Return None if the name counts as new, as it does when there is nobody to ask.
    """
    press, digest = change.actor.press, _key(typed.name).encode().hex()
    as_new, as_meant = f"answer_newcomer_{digest}", f"answer_meant_{digest}"
    if not (press and candidates) or change.was_answered(as_new):
        return None
    if change.was_answered(as_meant):
        return candidates[0]
    if len(candidates) > 1 and len(_words_and_initials(typed)[0]) == 1:
        raise _which_of(typed, candidates)
    meant, match = candidates[0], _compared(typed, candidates[0])
    if match.may_be_relatives:
        values = {"typed": typed.name, "name": typed.name, "known": meant, "reasons": reasons(match)}
        doubt = _("%(typed)s may be %(known)s: %(reasons)s."), _("%(name)s will be entered as someone else.")
        sentence = " ".join(doubt) % values
        alternative = as_meant, _("Go on, but it is %(who)s") % {"who": meant}
    else:
        sentence = _("%(typed)s will be taken for %(entrant)s.") % {"typed": typed.name, "entrant": meant}
        alternative = as_new, _("Go on, but %(name)s is someone else") % {"name": typed.name}
    change.foretell(Consequence(("meant", digest, meant.name, sorted(press.answers)), sentence, alternative))
    return None if match.may_be_relatives else meant


def _point_out_half_a_name(
    change: Change, typed: NewPlayer, candidates: Sequence[RosterEntrant | Person]
) -> None:
    """With nobody to ask, say whom a part of a name may mean. Entering it points out only the slips."""
    if not change.actor.press and (
        meant := [one for one in candidates if _compared(typed, one).verdict == Sameness.DIFFERENT]
    ):
        sentence = _("“%(typed)s” is entered as someone new, but may be %(names)s. If so, merge them.")
        change.remark(sentence % {"typed": typed.name, "names": " / ".join(map(str, meant))})


def _which_of(typed: NewPlayer, candidates: Sequence[object]) -> Refusal:
    message = _("“%(typed)s” could be any of these: %(names)s. Type the whole name, as it is here.")
    return Refusal(RefusalCode.INVALID, message % {"typed": typed.name, "names": labels.listed(candidates)})


def _could_mean(change: Change, tournament: Tournament, typed: NewPlayer, entrant: RosterEntrant) -> bool:
    """Whether the typed name may be this entrant's, with a slip or with some words left out."""
    if _is_part_of(typed, f"{entrant.name} {entrant.player_names}"):
        return True
    if _compared(typed, entrant).verdict == Sameness.DIFFERENT:
        return False
    both = typed, NewPlayer(entrant.name, person_id=entrant.players[0].id)
    known = KnownPeople(change.actor.people_known_to(tournament.festival), expected=both)
    return not are_two_known_people(*both, known)


def _compared(typed: NewPlayer, candidate: RosterEntrant | Person) -> Comparison:
    return compare(profile_of(typed), Profile(split_name(candidate.name)))


def _absentees_called(change: Change, tournament: Tournament, typed: NewPlayer) -> list[Person]:
    """List the known people, not entered here, whose name has all the typed words and more.

    Misspellings are not looked for, since entering someone already asks about those.
    """
    everyone = with_words(change.actor.people_known_to(tournament.festival), _words_and_initials(typed)[0])
    known = KnownPeople(everyone.exclude(memberships__entrant__tournament=tournament))
    people = [person for person in known.by_id.values() if known.is_in_use(person)]
    is_whole = any(_key(person.name) == _key(typed.name) for person in people)
    return [] if is_whole else [person for person in people if _is_part_of(typed, person.name)]


def _is_part_of(typed: NewPlayer, name: str) -> bool:
    """Whether the typed name is this one with some words left out, or cut to their initials."""
    whole, initials = _words_and_initials(typed)
    words = {*_key(name).split()}
    return bool(whole) and whole < words and initials <= {word[0] for word in words - whole}


def _is_half_a_word_of(typed: NewPlayer, name: str) -> bool:
    """Whether the typed name takes only a part of one of this name's hyphenated words."""
    whole = _words_and_initials(typed)[0]
    return any(whole & (parts := {*_key(word).split()}) and parts - whole for word in name.split())


def _words_and_initials(typed: NewPlayer) -> tuple[set[str], set[str]]:
    words = {*_key(typed.name).split()}
    initials = {word for word in words if INITIAL.fullmatch(word) and len(words) > 1}
    return words - initials, {word[0] for word in initials}


def _key(name: str) -> str:
    return name_key(JOINS_NAMES.sub(" ", after_civility(name)))
