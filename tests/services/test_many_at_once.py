"""A write to many tables or entrants leaves what the same writes would, one by one."""

from urllib.parse import urlencode

import pytest
from django.db import transaction

from games.engine import Sheet
from tests.day import WITH_A_VERB, Day, numbers, refused
from tests.pages.desk import DrawnForms, PostingDesk
from tournaments.models import Entrant, LogEntry, Pairing, Result, Seat, Tournament
from tournaments.ranking import ResultKind
from tournaments.services.entrants import attendance, entering
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.services.writing import COMMAND, TABLE, changing

pytestmark = pytest.mark.django_db


def left_by(write):
    """Make a write, read what it left, and undo it."""
    with transaction.atomic():
        write()
        rows = [
            Result.objects.values_list(
                "pairing", "is_current", "status", "kind", "first_score", "ruled", "sheet__text"
            ),
            Pairing.objects.values_list("pk", "version", "contested"),
            Seat.objects.values_list("pairing", "position", "entrant"),
            Entrant.objects.values_list("number", "withdrawn", "checked_in"),
            Tournament.objects.values_list("retired_number", "is_over"),
            LogEntry.objects.values_list("code", "values", "reason"),
        ]
        read = [sorted(map(str, some)) for some in rows]
        transaction.set_rollback(True)
    return read


def together(day, service, *arguments, **options):
    with changing(COMMAND, tournament := day.fresh) as change:
        service(change, tournament, *arguments, **options)


def test_clean_sheets_are_confirmed_together_with_their_starters_and_rulings():
    day = Day(8, planned_rounds=1)
    games = plain, other, swapped, ruled = day.open_round()
    day.type_sheet(ruled, WITH_A_VERB)
    day.strike(ruled, "JOUERA")
    day.do(recording.clear_result, ruled.id)
    for game, score, starter in ((plain, (312, 287), 0), (other, (200, 250), 0), (swapped, (300, 250), 1)):
        claim = Claim(sheet=Sheet(score=score), starter=numbers(game)[starter])
        submissions.send_result(TABLE, day.fresh, game.id, claim)
    submissions.send_result(TABLE, day.fresh, ruled.id, Claim(sheet=Sheet(score=(45, 41))))
    in_turn = left_by(lambda: [day.do(submissions.confirm_result, game.id) for game in games])
    assert left_by(lambda: day.do(submissions.confirm_clean)) == in_turn != left_by(lambda: None)


@pytest.mark.parametrize("forfeits", [False, True])
@pytest.mark.parametrize("rounds_played", [0, 1], ids=["qualifying", "finals"])
def test_entrants_are_withdrawn_together_even_from_both_sides_of_a_table(forfeits, rounds_played):
    day = Day(8, planned_rounds=1, finalists=4).play(rounds_played)
    first, second, *_others = day.open_round()
    day.do(attendance.check_in, range(1, 9))
    leavers = sorted({*numbers(first), second.second.number, 8})

    def in_turn():
        for number in leavers:
            day.do(attendance.set_withdrawn, number, forfeits=forfeits)

    at_once = left_by(lambda: together(day, attendance.withdraw_many, leavers, forfeits=forfeits))
    assert at_once == left_by(in_turn) != left_by(lambda: None)


def test_entrants_are_removed_together_from_a_draft_and_none_once_it_is_published():
    day = Day(6)
    draft = day.do(lifecycle.pair_round)

    def at_once():
        together(day, entering.remove_entrants, list(Entrant.objects.filter(number__in=[2, 5, 6])))

    assert left_by(at_once) == left_by(lambda: [day.do(entering.remove_entrant, one) for one in (2, 5, 6)])
    day.do(lifecycle.publish, draft.number)
    with refused("already-paired"):
        at_once()


def test_one_button_records_the_forfeits_of_all_who_are_ticked_and_names_every_winner(organiser):
    day = Day(6)
    one, other, _third = day.open_round()
    desk = PostingDesk(organiser)
    page = desk.post("withdraw_ticked", ticked=[one.first.id, other.second.id])
    ((address, label, fields, own),) = (
        button for button in DrawnForms(page).buttons if button[3] == [["forfeits", "on"]]
    )
    assert label.strip() == f"Go on, and record 2 forfeits: {one.second} and {other.first} win"
    organiser.post(address, urlencode([*map(tuple, fields + own)]), "application/x-www-form-urlencoded")
    kinds = dict(Result.objects.filter(is_current=True).values_list("pairing", "kind"))
    assert kinds == {one.id: ResultKind.FIRST_FORFEIT, other.id: ResultKind.SECOND_FORFEIT}
