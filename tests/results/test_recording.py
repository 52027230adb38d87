import pytest
from django.db import IntegrityError, transaction

from games.engine import read_sheet
from tests.day import WITH_A_VERB, Day, at_once, exported, numbers, refused
from tournaments.errors import Conflict
from tournaments.models import LogEntry, Result, Round, Seat
from tournaments.selectors.finals import knockout
from tournaments.selectors.ranks import prizes, standings
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle
from tournaments.services.setup import tournament_settings, tournaments

pytestmark = pytest.mark.django_db


def test_a_correction_in_round_one_moves_the_standings_and_no_pairing():
    day = Day(8, planned_rounds=5).play(3)
    day.open_round()
    game, before, seats = day.game_of(1, 1), day.totals(), [*map(numbers, day.state.games)]
    with refused("reason-needed"):
        day.score(game, game.second_score, game.first_score, version=game.version)
    day.correct(game, game.second_score, game.first_score)
    for number, sign in ((1, -1), (max(numbers(game)), 1)):
        assert day.totals()[number] == (before[number][0] + sign, before[number][1] + 100 * sign)
    assert [*map(numbers, day.state.games)] == seats
    assert LogEntry.objects.get(code="result.corrected").reason == "Misread"


def test_an_unpaired_round_leaves_no_trace():
    def third_round(slug, pairs_too_early):
        day = Day(7, slug=slug, planned_rounds=4).play(2)
        if pairs_too_early:
            day.open_round()
            day.do(lifecycle.unpublish, 3)
            day.do(drafts.discard, 3)
        game = day.tables(2)[0]
        day.correct(game, game.second_score, game.first_score)
        day.open_round()
        return [*map(numbers, day.games())]

    assert third_round("one", True) == third_round("other", False)


def test_a_semi_final_can_change_its_score_but_not_its_winner_under_a_played_final():
    day = Day(8, planned_rounds=3, finalists=4).play(5)
    semi = day.tables(4)[0]
    day.correct(semi, semi.first_score + 1, semi.second_score)
    with refused("finals-winner"):
        day.correct(semi, semi.second_score, semi.first_score)
    day.do(recording.clear_result, day.tables(5)[0].id)
    day.do(lifecycle.unpublish, 5)
    day.correct(semi, semi.second_score, semi.first_score)
    assert day.tables(4)[0].first_score == semi.second_score


def test_the_prizes_follow_the_final():
    day = Day(8, planned_rounds=3, finalists=2).play(3)
    (final,) = day.open_round()
    day.score(final, 200, 300)
    assert knockout.final_places(day.state)[0] == (final.second.number, 1)
    assert prizes.awards(day.state)[0].winners[0].number == final.second.number


@pytest.mark.parametrize("other", [1, 2])
def test_a_result_for_the_wrong_pair_is_refused(other):
    day = Day(4)
    day.open_round()
    with refused("wrong-entrants"):
        day.do(
            recording.enter_result,
            day.game_of(1).id,
            Claim(sheet=read_sheet("score: 350-300"), sides=(1, other)),
        )
    assert not Result.objects.exists()


def test_a_cleared_result_and_forfeit_are_missing_until_entered_again():
    day = Day(4)
    played, forfeited = day.open_round()
    for _ in range(2):
        day.do(recording.clear_result, played.id)
        day.do(recording.clear_result, forfeited.id)
        assert len(day.state.missing) == 2
        day.score(played, 300, 200)
        day.do(recording.enter_result, forfeited.id, Claim("second-forfeit"))
        assert not day.state.missing
    assert day.totals()[forfeited.second.number] == (0, -50)


def test_only_the_confirmed_result_counts():
    day = Day(2)
    (game,) = day.open_round()
    day.do(submissions.send_result, game.id, Claim.totals(400, 200))
    assert day.totals()[game.first.number] == (0, 0)
    day.score(game, 200, 400)
    assert day.totals() == {game.second.number: (1, 200), game.first.number: (0, -200)}
    day.do(submissions.send_result, game.id, Claim.totals(401, 200))
    assert day.totals() == {game.second.number: (1, 200), game.first.number: (0, -200)}


def test_two_submissions_that_differ_are_a_dispute_that_bulk_confirmation_leaves():
    day = Day(4)
    disputed, clean = day.open_round()
    for game, score in (
        (disputed, (400, 200)),
        (disputed, (200, 400)),
        (clean, (300, 250)),
        (clean, (300, 250)),
    ):
        day.do(submissions.send_result, game.id, Claim.totals(*score))
    assert day.do(submissions.confirm_clean) == 1
    assert [game.progress for game in day.tables()] == ["disputed", "confirmed"]


def test_automatic_confirmation_takes_only_clean_sheets():
    day = Day(4, table_entry="automatic")
    queried, clean = day.open_round()
    day.do(submissions.send_result, queried.id, Claim(sheet=read_sheet(WITH_A_VERB)))
    day.do(submissions.send_result, clean.id, Claim.totals(300, 250))
    assert [game.progress for game in day.tables()] == ["queried", "confirmed"]


def test_pairing_with_a_result_missing_names_the_table_and_can_be_forced():
    day = Day(8)
    *others, last = day.open_round()
    for game in others:
        day.score(game, 300, 250)
    for words in ("4", last.first.name, last.second.name):
        with refused("results-missing", saying=words):
            day.do(lifecycle.pair_round)
    assert len(day.open_round(despite_missing=True)) == 4


def test_wrong_names_swap_the_scores_and_the_other_starter_does_not():
    day = Day(2)
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    day.do(recording.fix_starter, game.id)
    assert (numbers(day.tables()[0]), day.totals()[game.first.number]) == (numbers(game)[::-1], (1, 4))
    day.do(recording.fix_wrong_names, game.id)
    assert day.totals()[game.first.number] == (0, -4)
    assert day.tables()[0].open_findings == 1


def test_the_cross_table_gives_the_opponents_final_rank():
    day = Day(12).play(4)
    ranks = {int(row["number"]): int(row["rank"]) for row in exported("open", "standings")}
    for _line, cells in standings.cross_table(day.state):
        assert [cell.opponent_rank for cell in cells] == [ranks[cell.opponent.number] for cell in cells]


def test_a_closed_tournament_takes_no_change():
    day = Day(2).play()
    day.do(tournaments.set_closed, True)
    with refused("closed"):
        day.correct(day.tables()[0], 1, 2)


def test_the_database_itself_refuses_doubles():
    Day(4).play()
    result, seat = Result.objects.first(), Seat.objects.first()
    spare = seat.round.pairings.create(table=9)
    for double in (
        Result(pairing=result.pairing, kind="played"),
        Seat(pairing=spare, round=seat.round, entrant=seat.entrant, position=1),
        Round(tournament=seat.round.tournament, number=1),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            double.save()


@pytest.mark.django_db(transaction=True)
def test_two_desks_at_once_leave_one_result_and_a_double_tap_is_harmless():
    day = Day(4)
    one, other = day.open_round()
    outcomes = at_once(
        lambda: day.score(one, 300, 250, version=0), lambda: day.score(one, 250, 300, version=0)
    )
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 1
    first, second = at_once(*[lambda: day.score(other, 300, 250, version=0)] * 2)
    assert first == second
    assert Result.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_two_requests_to_pair_make_one_round():
    day = Day(8).play(2)
    at_once(*[lambda: day.do(lifecycle.pair_round, number=3)] * 2)
    assert Round.objects.count() == 3
    assert sorted(number for game in day.games(3) for number in numbers(game)) == list(range(1, 9))


def test_the_organiser_settles_a_tie_at_the_cut_and_nothing_else():
    day = Day(6, planned_rounds=1, finalists=2).play()
    day.do(lifecycle.pair_round)
    with refused("invalid"):
        day.do(drafts.swap_entrants, 2, 2, 6)
    day.do(drafts.swap_entrants, 2, 2, 3)
    day.do(lifecycle.publish, 2)
    day.finish_round()
    assert knockout.final_places(day.state)[:2] == [(1, 1), (3, 2)]


def test_a_third_place_game_can_be_added_until_the_final_is_published():
    day = Day(4, planned_rounds=1, finalists=4).play(2)
    day.do(tournament_settings.change_settings, third_place_game=True)
    assert len(day.open_round()) == 2
    with refused("finals-begun"):
        day.do(tournament_settings.change_settings, third_place_game=False)


def test_a_desk_that_saves_over_a_result_since_cleared_is_told_so():
    day = Day(2).play()
    (game,) = day.tables()
    day.do(recording.clear_result, game.id)
    with refused("conflict", saying="It is now: no result."):
        day.score(game, 1, 2, version=game.version)


def test_a_category_is_ranked_and_rewarded_among_its_own_members():
    day = Day(2, format="round-robin")
    for name, category in (("Léa", "Junior"), ("Noé", "junior")):
        day.enter(name, category=category)
    day.play(3)
    day.fresh.prizes.create(order=9, category="Junior")
    lines = standings.category_standings(day.state, "JUNIOR")
    assert [(line.rank, line.entrant.name) for line in lines] == [(1, "Léa"), (2, "Noé")]
    assert [one.name for one in prizes.awards(day.state)[-1].winners] == ["Léa"]
