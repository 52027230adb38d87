"""One published game, read under the lock, and the steps that every write to its result shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games import services as sheets
from games.engine import Sheet
from games.models import Ruling, Scoresheet
from games.refereeing import RuleBook, ruled_score
from tournaments import labels, limits, pairing
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Pairing, Result, Role, Seat, Tournament
from tournaments.ranking import MIRRORED_KINDS, ResultKind
from tournaments.selectors.games import margin_of
from tournaments.selectors.rule_book import rule_book
from tournaments.services.writing import Actor, Change, changing


@dataclass
class GameChange:
    change: Change
    tournament: Tournament
    pairing: Pairing
    seats: list[Seat]
    result: Result | None

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(seat.entrant.number for seat in self.seats)

    @cached_property
    def book(self) -> RuleBook:
        return rule_book(self.tournament)

    @property
    def confirmed(self) -> Result | None:
        return self.result if self.result and self.result.is_confirmed else None

    def require_version(self, version: int | None) -> None:
        if version not in (None, self.pairing.version):
            raise self.conflict()

    def conflict(self) -> Conflict:
        now = (
            (self.result.kind, self.result.first_score, self.result.second_score)
            if self.result
            else (None,) * 3
        )
        message = _("Someone else has just changed this result. It is now: %(result)s. Nothing was saved.")
        return Conflict(message % {"result": labels.result(*now)})

    def log(self, event: LogEvent, reason: str = "", **values: Any) -> None:
        seats = dict(zip(("entrant", "other"), (seat.entrant_id for seat in self.seats), strict=False))
        place = {"round": self.pairing.round.number, "table": self.pairing.table, "game": self.pairing.pk}
        self.change.log(event, reason, **place, **seats, **values)

    def check_sheet(self, sheet: Sheet) -> Scoresheet:
        row = sheets.checked_sheet(sheet, self.book)
        if row.parsed.score is None:
            raise Refusal(
                RefusalCode.NO_SCORE, _("The moves break off on an error, so give the two totals too.")
            )
        if not all(0 <= total <= limits.SCORE for total in row.signed_score):
            raise Refusal(RefusalCode.INVALID, _("A score is a whole number from 0 to 999."))
        return row

    def replace_result(self, result: Result | None) -> None:
        """Make this the live result. The one it replaces is kept."""
        if self.result:
            Result.objects.filter(pk=self.result.pk).update(live=False)
        if result:
            result.pairing = self.pairing
            result.save()
        self.result = result
        self.pairing.version += 1
        self.pairing.save(update_fields=["version", "table"])

    def swap_seats(self) -> None:
        """Swap who started. Scores, words and rulings stay with their owners."""
        Seat.objects.filter(pairing=self.pairing).delete()
        self.seats.reverse()
        for position, seat in enumerate(self.seats, Seat.FIRST):
            seat.position = position
        Seat.objects.bulk_create(self.seats)
        results = list(self.pairing.results.all())
        for result in results:
            result.kind = MIRRORED_KINDS.get(result.kind, result.kind)
            result.first_score, result.second_score = result.second_score, result.first_score
            result.save()
        ids = [
            *(result.sheet_id for result in results),
            *self.pairing.submissions.values_list("sheet", flat=True),
        ]
        for sheet in Scoresheet.objects.filter(pk__in=filter(None, ids)):
            sheets.mirror_sheet(sheet, self.book)
        self.result = next((result for result in results if result.live), None)
        self.pairing.version += 1
        self.pairing.save(update_fields=["version"])

    def finals_winner(self) -> int | None:
        if not (self.pairing.round.is_finals and (result := self.confirmed)):
            return None
        order = self.tournament.rounds.filter(stage="finals")[0].qualifiers
        first, second = self.numbers
        margin = margin_of(result.kind, result.first_score, result.second_score)
        return pairing.knockout_winner(order, first, second, margin)


def result_from_sheet(
    sheet: Scoresheet, rulings: Sequence[Ruling], status: str = Result.Status.CONFIRMED
) -> Result:
    score = ruled_score(sheet.signed_score, rulings)
    return Result(
        kind=ResultKind.PLAYED,
        status=status,
        sheet=sheet,
        first_score=score[0],
        second_score=score[1],
        ruled=score != sheet.signed_score,
    )


@contextmanager
def changing_game(
    actor: Actor, tournament: Tournament, game_id: int, role: Role | None = Role.SCOREKEEPER
) -> Iterator[GameChange]:
    """Open a write to one published game.

    It is refused if it changes who went through to a later published round.
    """
    with changing(actor, tournament, role) as change:
        published = Pairing.objects.filter(round__tournament=tournament, round__published=True)
        if not (row := published.select_related("round").filter(pk=game_id).first()):
            raise Refusal(
                RefusalCode.NOT_FOUND, _("This game is not in a published round. It may have been re-paired.")
            )
        result = row.results.filter(live=True).select_related("sheet").first()
        game = GameChange(change, tournament, row, list(row.seats.select_related("entrant")), result)
        winner = game.finals_winner()
        yield game
        later = tournament.rounds.filter(published=True, number__gt=row.round.number)
        if winner and winner != game.finals_winner() and later.exists():
            message = _("This would change who went through. Unpublish the later rounds of the finals first.")
            raise Refusal(RefusalCode.FINALS_WINNER, message)
