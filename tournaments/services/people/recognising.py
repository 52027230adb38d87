"""Finding or making the person behind each typed player."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from tournaments.identity import Sameness, compare
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, Member, Person, Tournament
from tournaments.selectors.people.known import KnownPeople, Recognition, profile_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.people import details, licences
from tournaments.services.people.questions import SOMEONE_ELSE, PersonQuestion
from tournaments.services.writing import Change


@dataclass
class Recognised:
    """A player's person, with what parting them again would need: the spelling, and what differed."""

    person: Person
    spelling: Person | None = None
    differences: details.Differences = field(default_factory=dict)

    def seat(self, member: Member) -> None:
        member.person, member.merged_from, member.differences = self.person, self.spelling, self.differences


class Recogniser:
    """Finds or creates the person behind each player of one write, never choosing one who is `taken`.

    With `asks`, the desk is asked about each doubt. Otherwise a remark reports a choice that is easy to undo:
    a doubtful player becomes a new person, and a known person keeps their details.
    """

    def __init__(
        self, change: Change, festival: Festival, taken: Collection[int] = (), *, asks: bool = True
    ) -> None:
        self._change, self._festival, self._asks = change, festival, asks and bool(change.actor.press)
        self.taken = set(taken)

    @classmethod
    def of(cls, change: Change, tournament: Tournament, *, asks: bool = True) -> "Recogniser":
        """Make a recogniser for a tournament, in which those who are entered already are taken."""
        present = Member.objects.filter(entrant__tournament=tournament, last_round=None)
        return cls(change, tournament.festival, present.values_list("person", flat=True), asks=asks)

    def people_for(self, players: Iterable[NewPlayer]) -> list[Recognised]:
        typed = list(players)
        known = KnownPeople(self._change.actor.people_known_to(self._festival), self._festival.pk, typed)
        found = known.recognise_all(typed, self.taken)
        answered = [self._asked(known, *both) for both in zip(typed, found, strict=True)]
        if answered != typed:
            found = known.recognise_all(answered, self.taken)
        withheld = self._withheld_licences(known, answered, found)
        everyone = [
            self._recognised(known, *both, gets_licence=place not in withheld)
            for place, both in enumerate(zip(answered, found, strict=True))
        ]
        people = [one.person for one in everyone]
        self._say_who_was_not_looked_for(new := [person for person in people if not person.pk])
        Person.objects.bulk_create(new)
        links = (Person.festivals.through(person=one, festival=self._festival) for one in people)
        Person.festivals.through.objects.bulk_create(links, ignore_conflicts=True)
        self.taken |= {person.pk for person in people}
        for player, person in zip(answered, people, strict=True):
            if others := [one for pk in player.differs_from if (one := known.picked(pk))]:
                person.different_from.add(*others)
        return everyone

    def free_the_withdrawn(self, tournament: Tournament) -> None:
        """Stop counting as taken those who withdrew, since they may join a team or be a substitute."""
        members = Member.objects.filter(entrant__tournament=tournament, last_round=None)
        self.taken = set(members.filter(entrant__withdrawn=False).values_list("person", flat=True))

    def _asked(self, known: KnownPeople, typed: NewPlayer, found: Recognition | None) -> NewPlayer:
        """Answer any question about a player with the button that the desk has pressed.

        Until it has pressed one, take the likelier answer, and have the desk asked to agree.
        """
        if not (self._asks and (question := PersonQuestion.about(typed, found, known))):
            return typed
        assert self._change.actor.press
        is_an_organiser = self._change.actor.sees_private_details(self._festival.pk)
        question = replace(question, is_for_an_organiser=is_an_organiser)
        digest = hashlib.sha256(f"{question.name} {question.found.person.pk}".encode()).hexdigest()[:12]
        buttons = {f"answer_{digest}_{answer}": answer for answer in question.options}
        if pressed := next(filter(self._change.was_answered, buttons), None):
            return question.answered(buttons[pressed])
        others = [
            (button, _other_answer(question, answer))
            for button, answer in buttons.items()
            if answer != question.likelier
        ]
        # The facts include the answers so far, so that after one answer the other doubts are asked again.
        facts = (
            "doubt",
            digest,
            question.likelier,
            question.versions,
            sorted(self._change.actor.press.answers),
        )
        self._change.foretell(Consequence(facts, _proposal(question), others[0], others[1:]))
        return question.answered(question.likelier)

    def _withheld_licences(
        self, known: KnownPeople, players: Sequence[NewPlayer], found: Sequence[Recognition | None]
    ) -> set[int]:
        """Find the places of the players who do not get their licence, since it is someone else's."""
        grants = {
            place: licences.grant_to(known, typed, _known_person(typed, found[place]))
            for place, typed in enumerate(players)
        }
        return {
            place
            for place, held in licences.held_by_others(known, grants).items()
            if not licences.is_given_anyway(self._change, held, asks=self._asks)
        }

    def _say_who_was_not_looked_for(self, new: Sequence[Person]) -> None:
        """Remark on new people if the actor is kept from the club's other festivals, whoever is in them."""
        actor, festival = self._change.actor, self._festival
        if not (new and actor.only_festival):
            return
        if replace(actor, only_festival=None).people_known_to(festival).exclude(festivals=festival).exists():
            sentence = _(
                "New to this festival: %(names)s. A token does not see the people of your other festivals: "
                "merge any double under People."
            )
            self._change.remark(sentence % {"names": ", ".join(person.name for person in new)})

    def _recognised(
        self, people: KnownPeople, typed: NewPlayer, found: Recognition | None, *, gets_licence: bool
    ) -> Recognised:
        if question := PersonQuestion.about(typed, found, people):
            self._change.remark(question.unanswered)
        # The new person is made in any case, since that checks what was typed.
        fresh = details.new_person(self._festival.organisation_id, typed.as_person(None))
        if not (found and _known_person(typed, found)):
            if not gets_licence:
                fresh.licence = ""
            return Recognised(fresh)
        person, given, known = found.person, profile_of(typed), profile_of(found.person)
        clashes = details.clashing(given, known, spellings := people.spellings(person))
        news = details.updates(typed, known, spellings)
        if not gets_licence:
            del news["licence"]
        if (news.keys() - {"club"} or typed.takes) and (reason := self._change.why_untouchable(person)):
            self._change.remark(_("Known details were left as they are. %(reason)s") % {"reason": reason})
            return Recognised(person, found.spelling)
        if not typed.takes:
            for sentence in details.answered_before(given, known, details.declined(given, known, spellings)):
                self._change.remark(f"{person.name} · {sentence}")
        details.update_person(self._change, person, news)
        details.confirm(person, given, known, spellings)
        spelling = found.spelling
        if typed.takes:
            now = profile_of(person)
            if {*clashes} - {*details.TAKEN.get(typed.takes, ())}:
                spelling = details.remember_spelling(person, given)
            if compare(former := known._replace(**_NO_DETAILS), now).verdict != Sameness.SAME:
                details.remember_spelling(person, former)
        differences = details.differences(given, known, {*news, *compare(given, known).differing})
        return Recognised(person, spelling, details.shared(given, known, spellings) | differences)


_NO_DETAILS: dict[str, Any] = {"licence": "", "birth_year": None, "email": "", "phone": ""}


def _known_person(typed: NewPlayer, found: Recognition | None) -> Person | None:
    return found.person if found and found.is_sure and not typed.differs_from else None


def _proposal(question: PersonQuestion) -> str:
    values = {"known": question.known_name, "name": question.typed.parts}
    if question.likelier == SOMEONE_ELSE:
        outcome = _("%(name)s will be entered as someone else.")
    elif question.has_other_contacts:
        outcome = _("The entry will be that of %(known)s, whose contacts will be replaced.")
    elif question.missing:
        outcome = _("The entry will be that of %(known)s, whose missing details will be added.")
    elif question.clashes:
        outcome = _("The entry will be that of %(known)s, whose details stay as they are.")
    else:
        outcome = _("The entry will be that of %(known)s.")
    return " ".join([question.sentence, *(f"{one}." for one in question.versions), outcome % values])


def _other_answer(question: PersonQuestion, answer: str) -> str:
    if answer == SOMEONE_ELSE:
        return _("Go on, but %(name)s is someone else") % {"name": question.typed.parts}
    return _("Go on, but it is %(who)s") % {"who": question.options[answer]}
