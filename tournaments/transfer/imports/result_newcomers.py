"""Settling the names of a table of results that no entrant has, and entering those who are new."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.files.problems import FileProblem, RejectedFile
from tournaments import limits
from tournaments.identity import Profile
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.matcher import Names
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.entrants import applications, entering
from tournaments.services.entrants.doubles import SeatedPlayers
from tournaments.services.people.details import remember_spelling
from tournaments.services.people.leaving import tie_spellings
from tournaments.services.people.questions import SOMEONE_ELSE, put_questions
from tournaments.services.people.recognising import Recogniser
from tournaments.services.writing import Change
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_spellings import (
    TEAM_JOINER,
    Contender,
    Contenders,
    NameQuestion,
    Resemblance,
)
from tournaments.transfer.spreadsheets.entry_names import given_name_first
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.wording.match_words import reasons


@dataclass(eq=False)
class Stranger:
    """A name in the file that no entrant has, first met at `place` of `row`.

    `sides` are all the ways in which the file gives it, and `side` is the fullest of them.
    """

    side: NamedEntrant
    sides: list[NamedEntrant]
    row: int
    place: int
    is_a_namesake: bool
    # The entrant that it turns out to be, or becomes.
    contender: Contender | None = None
    taken_for: Resemblance | None = None
    question: NameQuestion | None = None

    @cached_property
    def entrant(self) -> NewEntrant:
        """The entrant to enter.

        A name that has a number comes from an export, so its order is left as it is.
        """
        side = self.side
        players = side.players or (
            NewPlayer(
                name if side.number else given_name_first(name).name, side.club, side.category, side.rating
            )
            for name in side.name.split(TEAM_JOINER, limits.TEAM_SIZE - 1)
        )
        return NewEntrant(tuple(players), side.team_name, side.number, side.withdrawn)

    @property
    def profiles(self) -> list[Profile]:
        return [*map(profile_of, self.entrant.players)]


class Newcomers:
    """Takes each stranger for an entrant, for another stranger, or for someone new."""

    def __init__(self, change: Change, tournament: Tournament, doubts: Doubts) -> None:
        self._change, self._tournament, self._doubts = change, tournament, doubts
        self.warnings: list[str] = []

    def settle(
        self,
        strangers: Sequence[Stranger],
        entered: Sequence[tuple[RosterEntrant, Sequence[NamedEntrant]]],
        rows: Sequence[ResultRow],
    ) -> None:
        """Give each stranger a `contender`. `entered` pairs each entrant with its names in the file."""
        festival, named = (
            self._tournament.festival,
            [each for one in strangers for each in one.entrant.players],
        )
        self._known = KnownPeople(self._change.actor.people_known_to(festival), festival.pk, named)
        contenders = Contenders(self._tournament, rows)
        for entrant, sides in entered:
            contenders.add_entrant(entrant, sides)
        games = Counter(side for row in rows for side in row.sides)
        people = {one: [*map(self._surely, one.entrant.players)] for one in strangers}
        # Of two spellings, the one that is known, or else the commoner, gives the entrant its name.
        for one in sorted(
            strangers, key=lambda one: (not all(people[one]), -sum(games[s] for s in one.sides))
        ):
            found = [] if one.is_a_namesake else contenders.like(one.sides, one.profiles)
            one.taken_for = self._chosen(one, found, is_known=all(people[one]))
            if one.taken_for:
                one.contender = one.taken_for.contender
                one.contender.sides += one.sides
                continue
            one.contender = Contender(f"row:{one.row}.{one.place}", one.side.name, [*one.sides])
            spellings = [
                [profile, *([profile_of(person), *self._known.spellings(person)] if person else ())]
                for profile, person in zip(one.profiles, people[one], strict=True)
            ]
            contenders.add_newcomer(one.contender, spellings)

    def enter(self, strangers: Sequence[Stranger]) -> set[int]:
        """Enter those who are new, remember the answers, and return the new entrants' numbers."""
        new = [one for one in strangers if not one.taken_for]
        self._compare_players(new)
        added = entering.add_entrants(
            self._change, self._tournament, self._asked_about(new), is_compared=True
        )
        for one, entrant in zip(new, added, strict=True):
            assert one.contender
            one.contender.number = entrant.number
        for one in strangers:
            if one.question and one.question.answer:
                self._remember(one, one.question)
            elif one.question:
                self._tell(one, **one.question.values)
        for sentence in applications.possible_applicants(self._tournament, [one.entrant for one in new]):
            self._say(sentence)
        return {entrant.number for entrant in added}

    def _surely(self, player: NewPlayer) -> Person | None:
        found = self._known.recognise(player)
        return found.person if found and found.is_sure else None

    def _chosen(self, one: Stranger, found: Sequence[Resemblance], *, is_known: bool) -> Resemblance | None:
        same = [each for each in found if each.has_the_same_names]
        if len(same) == 1 or not found:
            return next(iter(same), None)
        question = NameQuestion(f"name-{one.row}.{one.place}", one.row, one.side.name, found)
        likelier = found[0].contender.key if found[0].weakest.is_likely and not is_known else SOMEONE_ELSE
        answer = self._doubts.who.to(question.key, question.options, likelier)
        one.question = replace(question, answer=answer)
        self._doubts.people_questions.append(one.question)
        return next((each for each in found if each.contender.key == answer), None)

    def _compare_players(self, new: Sequence[Stranger]) -> None:
        """Refuse someone who would be in two teams, and tell of a player who may be."""
        field, problems = SeatedPlayers(self._tournament, entries.as_new_entrants(self._tournament)), []
        for one in new:
            is_a_team = len(one.entrant.players) > 1
            for double in field.add(one.entrant):
                if not (is_a_team or len(double.entrant.players) > 1) or (
                    is_a_team and double.entrant.withdrawn
                ):
                    continue
                if double.is_sure:
                    values = {"value": double.player.parts, "entrant": double.entrant.name}
                    problems.append(FileProblem("in-two-teams", one.row, values))
                elif not one.question:
                    self._tell(one, double.player.parts, double.entrant.name, reasons(double.match))
        if problems:
            raise RejectedFile(problems)

    def _asked_about(self, new: Sequence[Stranger]) -> list[NewEntrant]:
        """The new entrants, with the answers about those who may be known from other tournaments."""
        places = {
            one: [(one.row, one.place * limits.TEAM_SIZE + at) for at in range(len(one.entrant.players))]
            for one in new
        }
        players = {
            place: player
            for one in new
            for place, player in zip(places[one], one.entrant.players, strict=True)
        }
        taken = Recogniser.of(self._change, self._tournament).taken
        asked = put_questions(self._known, players, self._doubts.who.given, taken)
        for question in asked.questions:
            answer = self._doubts.who.to(question.key, question.options, question.likelier)
            row, place = map(int, question.key.split("."))
            asked.players[row, place] = question.answered(answer)
        self._doubts.people_questions += asked.questions
        return [replace(one.entrant, players=tuple(asked.players[at] for at in places[one])) for one in new]

    def _remember(self, one: Stranger, question: NameQuestion) -> None:
        """Keep the spelling of someone who was recognised, or that two who look alike are two."""
        for found in [one.taken_for] if one.taken_for else question.found:
            theirs = self._members_of(found.contender, found.people)
            ours = [] if one.taken_for else self._members_of(one.contender)
            for at, (place, match) in enumerate(found.places):
                if not theirs or match.names == Names.SAME:
                    continue
                if one.taken_for:
                    spelling = remember_spelling(theirs[place].person, one.profiles[at])
                    tie_spellings(theirs[place], [spelling.pk])
                    self._change.touch()
                else:
                    ours[at].person.different_from.add(theirs[place].person)

    def _members_of(self, contender: Contender | None, line_up: Sequence[int] = ()) -> list[Member]:
        """List a contender's members by place.

        An entrant that was recognised by its team's name gives none.
        """
        assert contender
        assert contender.number
        members = Member.objects.filter(
            entrant__tournament=self._tournament, entrant__number=contender.number
        )
        people = {one.person_id: one for one in members.select_related("person")}
        return [people[pk] for pk in (line_up if contender.was_entered else people)]

    def _tell(self, one: Stranger, typed: object, known: object, reasons: object) -> None:
        sentence = _(
            "%(typed)s counts as someone new, but may already be in as “%(entrant)s”: "
            "%(reasons)s. If so, open either, and merge them under “Advanced”."
        ) % {"typed": typed, "entrant": known, "reasons": reasons}
        self._say(_("Row %(row)s: %(problem)s") % {"row": one.row, "problem": sentence})

    def _say(self, sentence: str) -> None:
        if self._doubts.takes_the_likelier:
            self.warnings.append(sentence)
        else:
            self._change.remark(sentence)
