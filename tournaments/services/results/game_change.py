"""One published game, read under the lock, and the steps that every write to its result shares."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from games import services as sheets
from games.engine import Sheet
from games.messages import LETTERS, describe_in_sheet
from games.models import Scoresheet
from games.refereeing import Case
from games.rule_book import RuleBook
from tournaments import limits
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import LiveGame, Pairing, Result, Role, Seat, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import MIRRORED_KINDS, ResultKind
from tournaments.selectors.results.findings import last_sheet
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services.consequences.foretold import Consequence, totals_ruled
from tournaments.services.finals.brackets import keeping_the_bracket
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import labels


@dataclass
class GameChange:
    """A write under way to one game. `result` is the game's current result, if it has one."""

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

    def require_sheet(self) -> tuple[Result, Scoresheet]:
        """Return the current result and its sheet, or refuse."""
        if not (self.result and self.result.sheet):
            raise Refusal(RefusalCode.NO_SHEET, _("This game has no scoresheet."))
        return self.result, self.result.sheet

    def conflict(self) -> Conflict:
        now = (
            (self.result.kind, self.result.first_score, self.result.second_score)
            if self.result
            else (None,) * 3
        )
        message = _("Someone else has just changed this result. It is now: %(result)s. Nothing was saved.")
        return Conflict(message % {"result": labels.result(*now)})

    def log(self, event: LogEvent, reason: str = "", **values: Any) -> None:
        row, seated = self.pairing, [seat.entrant_id for seat in self.seats]
        self.change.log(
            event, reason, **game_in_the_log(row.pk, row.round.number, row.table, seated), **values
        )

    def check_sheet(self, sheet: Sheet) -> Scoresheet:
        """Check a sheet, and return it unsaved. A sheet that gives no score is refused."""
        if sheet.missing_board and not sheet.score:
            message = _(
                "Board %(side)s is missing. Give both boards, or the totals. An empty one is "
                "“board %(side)s:”."
            )
            raise Refusal(RefusalCode.NO_SCORE, message % {"side": sheet.missing_board})
        row = sheets.checked_sheet(sheet, self.book)
        if row.parsed.score is None:
            errors = (
                describe_in_sheet(one, row.parsed, LETTERS) for one in row.report.findings if one.is_error
            )
            message = _("A move is against the rules, so give the two totals too.")
            raise Refusal(RefusalCode.NO_SCORE, " ".join([*errors, message]))
        if not all(0 <= total <= limits.SCORE for total in row.signed_score):
            raise Refusal(RefusalCode.INVALID, _("A score is a whole number from 0 to 999."))
        return row

    def with_known_words(self, sheet: Sheet, *, corrects: bool = False) -> Sheet:
        """Join a sheet of bare totals to the words last typed for this game, where those should be kept.

        While the current result has a sheet, its words are kept if the totals are a correction (`corrects`).
        Otherwise the earlier words come back only if they have a ruling, and the totals restate their score.
        """
        if sheet.has_words or not (earlier := last_sheet(self.pairing.pk)):
            return sheet
        case, is_current = Case.of(earlier, self.book), bool(self.result and self.result.sheet)
        if not (corrects if is_current else case.rulings and sheet.score in (case.signed, case.score)):
            return sheet
        # Totals that repeat a ruled score restate the result. As signed totals they would be ruled on twice.
        return case.sheet if sheet.score == case.score else replace(case.sheet, score=sheet.score)

    def foretell_nil(self, case: Case) -> None:
        """Ask before 0–0 counts as a draw, since it is also how people write a game that was not played."""
        if case.score == (0, 0) and not case.sheet.has_words:
            sentence = _("0–0 will count as a game that was played and drawn. If it was not played, go back.")
            self.change.foretell(Consequence(("nil", self.pairing.pk), str(sentence)))

    def foretell_rulings(self, typed: Sheet, case: Case) -> None:
        """Warn the desk if rulings will change the bare totals that it typed, since no preview shows that."""
        if typed.score and not typed.has_words and typed.score != case.score:
            self.change.foretell(totals_ruled(self.pairing.pk, typed.score, case))

    def case_for(self, sheet: Scoresheet) -> Case:
        """The case that a sheet makes with this game's rulings, which outlive any sheet or result."""
        if earlier := last_sheet(self.pairing.pk):
            return Case.of(earlier, self.book).carried_to(sheet.parsed, sheet.report)
        return Case(sheet.parsed, sheet.report, [], self.book)

    def save_case(self, sheet: Scoresheet, case: Case, status: str = Result.Status.CONFIRMED) -> Result:
        """Make a sheet and its rulings the game's current result."""
        sheets.save_case(sheet, case)
        first_score, second_score = case.score
        result = Result(
            kind=ResultKind.PLAYED,
            status=status,
            sheet=sheet,
            first_score=first_score,
            second_score=second_score,
            ruled=any(ruling.moved_points for ruling in case.rulings),
        )
        self.replace_result(result)
        return result

    def set_contested(self, contested: bool) -> None:
        if self.pairing.contested != contested:
            self.pairing.contested = contested
            self.pairing.version += 1
            self.pairing.save(update_fields=["contested", "version"])

    def replace_result(self, result: Result | None) -> None:
        """Make this the game's current result, or leave it with none. The replaced result stays stored."""
        if self.result:
            Result.objects.filter(pk=self.result.pk).update(is_current=False)
        if _has_moves(self.result) and not _has_moves(result):
            # Live moves that were the sheet no longer are, so they are weighed against what comes next.
            recorded = LiveGame.objects.filter(pairing=self.pairing, recorded_version__isnull=False)
            recorded.update(recorded_version=None, is_set_aside=False)
        if result:
            result.pairing = self.pairing
            result.save()
        self.result = result
        self.pairing.version += 1
        self.pairing.save(update_fields=["version", "table"])

    def seat_first(self, starter: int) -> None:
        """Record who started, by their number."""
        if starter != self.numbers[0]:
            self.swap_seats()
        elif self.pairing.starter_is_unknown:
            self.pairing.starter_is_unknown = False
            self.pairing.save(update_fields=["starter_is_unknown"])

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
        # Moves that were followed live stay with who made them. Before the first, the seats say who starts.
        followed = LiveGame.objects.filter(pairing=self.pairing)
        followed.exclude(steps="").update(is_mirrored=~F("is_mirrored"))
        followed.filter(steps="").update(is_mirrored=False, version=F("version") + 1)
        self.result = next((result for result in results if result.is_current), None)
        self.pairing.version += 1
        self.pairing.starter_is_unknown = False
        self.pairing.save(update_fields=["version", "starter_is_unknown"])
        self.log(LogEvent.RESULT_OTHER_STARTED)


def _has_moves(result: Result | None) -> bool:
    return bool(result and result.sheet and result.sheet.parsed.moves)


def log_game(change: Change, row: Pairing, event: LogEvent, reason: str = "", **values: Any) -> None:
    seated = [seat.entrant_id for seat in row.seats.all()]
    change.log(event, reason, **game_in_the_log(row.pk, row.round.number, row.table, seated), **values)


def game_in_the_log(game_id: int, round_number: int, table: int | None, seated: list[int]) -> dict[str, Any]:
    """The values by which the log names a game. `seated` holds its entrants' ids."""
    seats = dict(zip(("entrant", "other"), seated, strict=False))
    return {"round": round_number, "table": table, "game": game_id, **seats}


@contextmanager
def changing_game(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    role: Role | None = Role.SCOREKEEPER,
    *,
    keeps_result: bool = False,
) -> Iterator[GameChange]:
    """Open a write to one published game.

    The write is refused if it changes who went through to a later published round. Pass `keeps_result` for a
    write that cannot, to skip that check, which reads the whole tournament twice.
    """
    with changing(actor, tournament, role, stays_in_it=True) as change:
        published = Pairing.objects.filter(round__tournament=tournament, round__published=True)
        if not (row := published.select_related("round").filter(pk=game_id).first()):
            raise Refusal(
                RefusalCode.NOT_FOUND, _("This game is not in a published round. It may have been re-paired.")
            )
        result = Result.objects.filter(pairing=row, is_current=True).select_related("sheet").first()
        game = GameChange(change, tournament, row, list(row.seats.select_related("entrant")), result)
        if len(game.seats) == 1:
            change.names(*game.numbers)
        may_move_the_bracket = row.round.is_finals and not keeps_result
        with keeping_the_bracket(change, tournament) if may_move_the_bracket else nullcontext():
            yield game
