"""Imports and copies write in bulk, and store what the desk would have."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import Sheet
from tests.day import WITH_A_VERB, Day, command, numbers
from tests.tournament_file.laptops import add, another_laptop, saved
from tournaments.models import LogEntry, Pairing, Result
from tournaments.models.trials import trial
from tournaments.services.hall import notices
from tournaments.services.results import recording
from tournaments.services.results.batches import enter_results
from tournaments.services.results.claims import Claim
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import COMMAND, changing

pytestmark = pytest.mark.django_db


def test_results_entered_together_are_those_entered_one_by_one():
    day = Day(12)
    plain, turned, other_started, cleared, forfeited, nil = day.open_round()
    day.type_sheet(cleared, WITH_A_VERB)
    day.strike(cleared, "JOUERA")
    day.do(recording.clear_result, cleared.id)
    claims = {
        plain.id: Claim.totals(300, 200),
        turned.id: Claim(sheet=Sheet(score=(310, 210)), sides=numbers(turned)[::-1]),
        other_started.id: Claim(sheet=Sheet(score=(320, 220)), starter=other_started.second.number),
        cleared.id: Claim.totals(45, 41),
        forfeited.id: Claim("first-forfeit"),
        nil.id: Claim.totals(0, 0),
    }

    def stored():
        sheet = "sheet__text", "sheet__stored_report", "sheet__open_findings", "sheet__stored_tally"
        results = "pairing", "is_current", "status", "kind", "first_score", "second_score", "ruled", *sheet
        return [
            sorted(map(repr, rows))
            for rows in (
                Result.objects.values_list(*results),
                Pairing.objects.values_list("pk", "version", "table", "seats__entrant", "seats__position"),
                LogEntry.objects.values_list("tournament", "via", "code", "values", "reason"),
            )
        ]

    with trial(day.tournament):
        for game_id, claim in claims.items():
            day.do(recording.enter_result, game_id, claim)
        one_by_one = stored()
    with changing(COMMAND, day.fresh) as change:
        enter_results(change, day.state, claims)
    assert stored() == one_by_one


def adding_a_file(day, _folder):
    data = saved(day.play())
    day.do(tournaments.delete_tournament)
    return lambda: add(data)


def updating_from_a_file(day, _folder):
    data = saved(day.play())
    day.do(notices.announce, "Later")
    return lambda: add(data, overwrite=True)


def copying(day, _folder):
    return lambda: copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=True)


def rehearsing(day, _folder):
    return lambda: day.do(copies.rehearse)


def drawing_results(day, _folder):
    (rehearsal := Day.of(day.do(copies.rehearse))).open_round()
    return lambda: rehearsal.do(copies.draw_results)


def importing_awaited_results(day, folder):
    return _importing(day, folder, [(one.first.name, one.second.name) for one in day.open_round()])


def importing_free_play(day, folder):
    day.change(format="free-play")
    names = [one.name for one in day.state.entrants.values()]
    return _importing(day, folder, zip(names[::2], names[1::2], strict=True))


def _importing(day, folder, pairs):
    rows = "".join(f"1,{first},{second},300,200\n" for first, second in pairs)
    (path := folder / "results.csv").write_text(f"round,first,second,first_score,second_score\n{rows}")
    return lambda: command("import_results", "open", path)


@pytest.mark.parametrize(
    "prepare",
    [
        *(adding_a_file, updating_from_a_file, copying, rehearsing, drawing_results),
        *(importing_awaited_results, importing_free_play),
    ],
)
def test_a_larger_field_takes_no_more_queries(prepare, tmp_path):
    counts = []
    for size in (4, 16):
        with another_laptop():
            work = prepare(Day(size), tmp_path)
            with CaptureQueriesContext(connection) as queries:
                work()
            counts.append(len(queries))
    assert counts[1] <= counts[0]
