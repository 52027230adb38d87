"""Keeps someone whom a festival's list enters in several events one person, who is asked about once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tournaments.identity import Profile, Register
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.identity.index import is_sure
from tournaments.models import Member, Tournament
from tournaments.selectors.people.known import Recognition, profile_of
from tournaments.services.people.details import clashing, new_person
from tournaments.services.people.questions import PersonQuestion
from tournaments.transfer.imports.entry_lines import AS_NEW, EntryPlan, ListedEntrant, RowFate

# A tournament's id, a row's number, and a player's place in it.
Seat = tuple[int, int, int]
Shares = Mapping[Tournament, Sequence[NewEntrant]]
_APPLIED = RowFate.SAME, RowFate.DIFFERS, RowFate.CORRECTS, RowFate.MOVES_TO_WAITING


class ListedOnce:
    """Ties each new player to their first row in another event, and gathers the questions that are left.

    Until that first row is entered, its person has a provisional id, which is negative. `seats` has
    each person's places in the list, but for those that a question ties to an earlier one.
    """

    def __init__(self, plans: Mapping[Tournament, EntryPlan], answers: Mapping[str, str]) -> None:
        self.questions: list[PersonQuestion] = []
        self.seats: dict[int, list[Seat]] = defaultdict(list)
        self._answers, self._register = answers, Register[int]()
        self._firsts: dict[int, NewPlayer] = {}
        self._by_row: dict[tuple[int, Profile], int] = {}
        self._tied: dict[Seat, NewPlayer] = {}
        self._provisional: dict[Seat, int] = {}
        self._entered: dict[int, int] = {}
        for tournament, planned in plans.items():
            for line in planned.lines:
                for seat, player in _seats(tournament, line) if line.known else ():
                    if player.person_id:
                        self._add(player.person_id, line, player)
                    # The file has someone else in a substitute's seat.
                    if player.person_id and line.fate in _APPLIED and not line.as_written:
                        self.seats[player.person_id].append(seat)
        for tournament, planned in plans.items():
            self._tie_event(tournament, planned)
        self.questions.sort(key=lambda one: one.row)

    def tie(self, tournament: Tournament, planned: EntryPlan) -> None:
        """Give the new players of a plan that is about to be saved the people whom they were tied to."""
        for line in planned.with_fate(RowFate.NEW):
            players = (
                self._with_real_ids(self._tied[seat]) if seat in self._tied else player
                for seat, player in _seats(tournament, line)
            )
            line.entrant = replace(line.entrant, players=tuple(players))

    def note_entered(self, tournament: Tournament, planned: EntryPlan) -> None:
        """Learn the ids of the people whom a plan has just entered."""
        members = Member.objects.filter(entrant__tournament=tournament, last_round=None)
        ids = {
            (number, place): pk
            for number, place, pk in members.values_list("entrant__number", "place", "person")
        }
        for line in planned.with_fate(RowFate.NEW):
            for seat, _player in _seats(tournament, line):
                if seat in self._provisional:
                    self._entered[self._provisional[seat]] = ids[line.given_number, seat[2]]

    def _tie_event(self, tournament: Tournament, planned: EntryPlan) -> None:
        asked = {one.key: one for one in planned.questions}
        here = {one.person_id or 0 for line in planned.lines if line.known for one in line.known.players}
        for line in planned.with_fate(RowFate.NEW):
            for (seat, player), known in zip(_seats(tournament, line), line.people, strict=True):
                question = asked.get("{}.{}".format(*seat[1:]))
                found = self._register.candidates(profile_of(player), here)
                first = self._by_row.get((seat[1], profile_of(player)))
                if not first and is_sure(found) and (question or not known):
                    first = found[0].who
                if first and first not in here:
                    self._tied[seat] = replace(player, person_id=first, takes="", differs_from=())
                    here.add(first)
                    self.seats[first].append(seat)
                    continue
                if found and found[0].who < 0 and not (question or known):
                    person = new_person(tournament.festival.organisation_id, self._firsts[found[0].who])
                    person.pk = found[0].who
                    question = self._question(
                        seat, player, Recognition(person, found[0].match, is_sure=False)
                    )
                    self._tied[seat] = question.answered(question.given_answer)
                    known = self._tied[seat].person_id
                if question:
                    self.questions.append(question)
                if not known:
                    known = self._provisional[seat] = -(10 * seat[1] + seat[2] + 1)
                here.add(known)
                if not (question and known in self.seats):
                    self.seats[known].append(seat)
                self._add(known, line, player)

    def _add(self, person_id: int, line: ListedEntrant, player: NewPlayer) -> None:
        self._firsts.setdefault(person_id, player)
        self._by_row[line.entrant.row, profile_of(player)] = person_id
        self._register.add(person_id, profile_of(player))

    def _question(self, seat: Seat, player: NewPlayer, found: Recognition) -> PersonQuestion:
        clashes = clashing(profile_of(player), profile_of(found.person))
        question = PersonQuestion(player, found, clashes, "{}.{}".format(*seat[1:]), seat[1])
        answer = self._answers.get(question.key, "")
        return replace(question, given_answer=answer) if answer in question.options else question

    def _with_real_ids(self, player: NewPlayer) -> NewPlayer:
        def real(pk: int | None) -> int | None:
            return self._entered.get(pk) if pk and pk < 0 else pk

        others = tuple(filter(None, map(real, player.differs_from)))
        person_id = real(player.person_id)
        return replace(
            player, person_id=person_id, takes=player.takes if person_id else "", differs_from=others
        )


def with_namesakes_apart(shares: Shares, plans: Mapping[Tournament, EntryPlan]) -> Shares:
    """Mark the rows that the organiser says are someone new, and not the entrant of another event."""
    marked = {tournament: [*rows] for tournament, rows in shares.items()}
    for tournament, rows in marked.items():
        for line in plans[tournament].with_fate(RowFate.NEW):
            row, (known, *partners) = rows[line.index], line.people
            # Otherwise the answer is about a rival here, or about the entry and not the person.
            is_about_them = row.status == EntryStatus.ENTERED and not (line.rivals or partners)
            if line.choice == AS_NEW and known and is_about_them:
                rows[line.index] = replace(row, players=(replace(row.players[0], differs_from=(known,)),))
    return marked


def _seats(tournament: Tournament, line: ListedEntrant) -> Iterator[tuple[Seat, NewPlayer]]:
    for place, player in enumerate(line.entrant.players):
        yield (tournament.pk, line.entrant.row, place), player
