"""The question "is this player someone whom we know?", with its possible answers.

The desk and the previews of files ask it. For a program, which cannot be asked, it words what was done.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.identity.entries import NewPlayer, Takes
from tournaments.identity.names import name_key
from tournaments.selectors.people.known import KnownPeople, Recognition, profile_of
from tournaments.selectors.people.namesakes import told_apart
from tournaments.services.people.details import CONTACTS, IDENTITY, clashing, lacking
from tournaments.wording.match_words import both_versions, reasons

SOMEONE_ELSE = "new"
# A row of a file, and a player's place in it.
Place = tuple[int, int]


@dataclass(frozen=True)
class Answers:
    """An organiser's answers, by each question's key.

    A preview sets `takes_the_likelier`, so that a question with no answer gets the likelier one.
    """

    given: Mapping[str, str] = field(default_factory=dict)
    takes_the_likelier: bool = False

    def to(self, key: str, options: Collection[str], likelier: str) -> str:
        """Give the answer to one question, or "" if it is left unanswered."""
        if self.given.get(key) in options:
            return self.given[key]
        return likelier if self.takes_the_likelier else ""


@dataclass(frozen=True)
class PersonQuestion:
    """A question about a typed player who may be a known person, or who is one and brings other details.

    `key` identifies it among a file's questions. An answer is `SOMEONE_ELSE`, or a `Takes` and a person's id
    joined by a colon.
    """

    typed: NewPlayer
    found: Recognition
    clashes: Sequence[str]
    key: str = ""
    row: int = 0
    given_answer: str = ""
    # Only an organiser tells namesakes apart by a private detail, or corrects a person. Nobody else sees a
    # file's preview.
    is_for_an_organiser: bool = True

    @classmethod
    def about(
        cls, typed: NewPlayer, found: Recognition | None, known: KnownPeople
    ) -> "PersonQuestion | None":
        """Make the question about a typed player, or return None if there is nothing to ask.

        Nothing is asked about someone new, or about someone surely known whose details contradict nothing.
        """
        if not found or typed.takes or typed.differs_from:
            return None
        clashes = clashing(profile_of(typed), profile_of(found.person), known.spellings(found.person))
        return cls(typed, found, clashes) if clashes or not found.is_sure else None

    @property
    def name(self) -> str:
        return f"{self.typed.parts} ({self.typed.club})" if self.typed.club else str(self.typed.parts)

    @property
    def known_name(self) -> str:
        return self._labels[self.found.person.pk]

    @property
    def sentence(self) -> str:
        if self.found.is_sure:
            return _("%(typed)s is %(known)s, with other details.") % self._values
        return _("%(typed)s may be %(known)s: %(reasons)s.") % self._values

    @property
    def versions(self) -> list[str]:
        """Each detail that an answer may change, worded with its known and its typed value."""
        return self._both_versions([*self.clashes, *self.missing])

    @cached_property
    def missing(self) -> list[str]:
        """The details that the person lacks. Only a clash makes it a choice whether to add them."""
        return lacking(profile_of(self.typed), profile_of(self.found.person))

    @cached_property
    def options(self) -> dict[str, str]:
        return dict(self._options())

    @property
    def likelier(self) -> str:
        """The answer to propose.

        Other contacts are most often new ones, while another name, licence or birth year is most often a
        slip.
        """
        if not (self.found.is_sure or self.found.match.is_likely):
            return SOMEONE_ELSE
        return next(iter(self.options))

    @property
    def answer(self) -> str:
        """The answer to show as chosen."""
        return self.given_answer or self.likelier

    @property
    def has_other_contacts(self) -> bool:
        return any(name in CONTACTS for name in self.clashes)

    @property
    def has_other_identity(self) -> bool:
        return any(name in IDENTITY for name in self.clashes)

    @property
    def unanswered(self) -> str:
        """The remark that says what was done when nobody could be asked: whatever is easiest to undo."""
        if self.found.is_sure:
            sentence = _("%(typed)s is taken for %(known)s, whose details stay. Not applied: %(versions)s.")
        else:
            sentence = _(
                "%(typed)s counts as a new person, but may be %(known)s: %(reasons)s. "
                "If so, merge them under People."
            )
        values = replace(self, is_for_an_organiser=False)._values
        return sentence % (values | {"versions": " ; ".join(self._both_versions(self.clashes))})

    def taking(self, takes: Takes) -> str:
        return f"{takes}:{self.found.person.pk}"

    def answered(self, answer: str) -> NewPlayer:
        """Return the typed player with an answer attached, for the `Recogniser` to apply.

        An answer that is not among the options is ignored.
        """
        if answer not in self.options:
            return self.typed
        if answer == SOMEONE_ELSE:
            offered = tuple(one.person.pk for one in (self.found, *self.found.others))
            return replace(self.typed, person_id=None, differs_from=offered)
        takes, person_id = answer.split(":")
        return replace(self.typed, person_id=int(person_id), takes=Takes(takes))

    @cached_property
    def _labels(self) -> dict[int, str]:
        people = (one.person for one in (self.found, *self.found.others))
        return told_apart(people, shows_private=self.is_for_an_organiser)

    @property
    def _values(self) -> dict[str, object]:
        known = self.known_name if self.found.is_sure else _as_compared(self.found, self.known_name)
        why = reasons(self.found.match, is_spelling_shown=not self.found.is_sure)
        return {"typed": self.name, "known": known, "reasons": why}

    def _both_versions(self, fields: Sequence[str]) -> list[str]:
        return both_versions(profile_of(self.found.person), profile_of(self.typed), fields)

    def _options(self) -> Iterator[tuple[str, str]]:
        values = {"known": self.known_name}
        if self.has_other_contacts:
            yield self.taking(Takes.CONTACTS), _("%(known)s, with the new contacts") % values
        elif self.clashes and self.missing:
            yield self.taking(Takes.CONTACTS), _("%(known)s, with the missing details added") % values
        sentence = _("%(known)s, with the details already known") if self.clashes else "%(known)s"
        yield self.taking(Takes.NOTHING), sentence % values
        if self.has_other_identity and self.is_for_an_organiser:
            yield self.taking(Takes.EVERYTHING), _("%(known)s, corrected in every tournament") % values
        for other in self.found.others:
            why = reasons(other.match, is_spelling_shown=True)
            yield (
                f"{Takes.NOTHING}:{other.person.pk}",
                f"{_as_compared(other, self._labels[other.person.pk])} · {why}",
            )
        yield SOMEONE_ELSE, _("Someone new")


def _as_compared(found: Recognition, label: str) -> str:
    """Name a known person, along with their other name if that is the one that the reasons speak of."""
    if found.spelling and name_key(found.spelling.name) != name_key(found.person.name):
        return _("%(known)s, also known as %(name)s") % {"known": label, "name": found.spelling.name}
    return label


class AskedPeople(NamedTuple):
    """What `put_questions` found in a file.

    `players` carry the answers given, for the `Recogniser`. `people` has the id of each who is known.
    """

    players: dict[Place, NewPlayer]
    people: dict[Place, int]
    questions: list[PersonQuestion]


def put_questions(
    known: KnownPeople,
    players: Mapping[Place, NewPlayer],
    answers: Mapping[str, str],
    taken: Collection[int] = (),
) -> AskedPeople:
    """Find what must be asked about a file's players, and apply the `answers` given, by question key."""
    asked = AskedPeople(dict(players), {}, [])
    for (place, typed), found in zip(
        players.items(), known.recognise_all([*players.values()], taken), strict=True
    ):
        person_id = found.person.pk if found and found.is_sure and not typed.differs_from else None
        if question := PersonQuestion.about(typed, found, known):
            key = "{}.{}".format(*place)
            answer = answers[key] if answers.get(key) in question.options else ""
            asked.questions.append(replace(question, key=key, row=place[0], given_answer=answer))
            asked.players[place] = question.answered(answer)
            person_id = asked.players[place].person_id if answer else person_id
        if person_id:
            asked.people[place] = person_id
    return asked
