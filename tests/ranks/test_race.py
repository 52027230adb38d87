"""The bounds and the prospects of stored tournaments. tests/ranking/test_bounds.py tries every ending."""

from random import Random

import pytest

from tests.day import Day, command, exported
from tests.race_day import runaway, with_results
from tournaments.models import Member, Tournament
from tournaments.selectors.ranks import race, standings
from tournaments.selectors.setup import progress
from tournaments.selectors.setup.progress import NextStep
from tournaments.services.entrants import attendance
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play, repairs
from tournaments.services.setup import prizes, tournaments
from tournaments.wording import race_notes, race_words

pytestmark = pytest.mark.django_db


def bounds(day, **choice):
    return {number: tuple(own) for number, own in race.rank_bounds(day.state, **choice).items()}


def ranks_twice(day):
    return {line.entrant.number: (line.rank, line.rank) for line in standings.standings(day.state)}


def marks(day):
    found = race_words.race_marks(state := day.state).items()
    return {state.entrants[number].name: " + ".join(mark.text for mark in own) for number, own in found}


def test_the_export_ends_with_the_bounds_which_meet_when_the_last_result_is_in():
    day = runaway(match_points=True)
    rows = exported("open", "standings")
    assert [*rows[0]][-4:] == ["points", "match_points", "best_rank", "worst_rank"]
    assert [row["best_rank"] + row["worst_rank"] for row in rows] == ["11", "25", "25", "25", "25", "66"]
    day.play()
    assert all(row["rank"] == row["best_rank"] == row["worst_rank"] for row in exported("open", "standings"))


def test_the_api_gives_the_bounds_as_of_a_round_and_within_a_category(client):
    def given(query=""):
        rows = client.get(f"/api/v1/tournaments/open/standings/{query}").json()["results"]
        return {row["number"]: (row["best_rank"], row["worst_rank"]) for row in rows}

    day = runaway(3)
    Member.objects.filter(entrant__number__in=[2, 6]).update(category="Junior")
    after_three = bounds(day)
    day.play_by_hand((1, 4, 300, 250), (2, 6, 300, 250), (5, 3, 300, 250))
    assert given() == {1: (1, 1), **dict.fromkeys((2, 3, 4, 5), (2, 5)), 6: (6, 6)}
    assert given("?round=3") == after_three != given()
    assert given("?category=junior") == {2: (1, 1), 6: (2, 2)}


def test_the_bounds_cost_no_query(django_assert_num_queries):
    state = runaway(2).state
    with django_assert_num_queries(0):
        assert race.rank_bounds(state) is race.rank_bounds(state)


def test_a_result_that_is_not_confirmed_or_a_seat_that_is_owed_leaves_the_ranks_open():
    day = Day(4, planned_rounds=1).play_by_hand((1, 2, 300, 200), (3, 4))
    assert bounds(day)[1] == (1, 2)
    day.do(repairs.free_tables, 1, [day.game_of(3).table])
    assert bounds(day)[1] == (1, 3)
    day.do(repairs.record_absences, 1)
    assert bounds(day) == ranks_twice(day)


def test_closing_the_tournament_or_publishing_its_finals_fixes_the_ranks():
    day = runaway(2)
    day.do(tournaments.set_closed, True)
    assert (bounds(day), marks(day)) == (ranks_twice(day), {})
    day = Day(4, slug="cup", format="round-robin", planned_rounds=2, finalists=2).play(2)
    assert bounds(day) != ranks_twice(day)
    day.open_round()
    assert (bounds(day), marks(day)) == (ranks_twice(day), {})


def test_free_play_is_wide_open_until_it_ends():
    day = Day(3, format="free-play")
    for _ in range(3):
        day.record(1, 2, 300, 200)
    assert (set(bounds(day).values()), marks(day)) == ({(1, 3)}, {})
    day.do(free_play.set_ended)
    assert bounds(day) == ranks_twice(day)


@pytest.mark.parametrize(("format_", "worst"), [("swiss", 3), ("round-robin", 2)])
def test_a_round_robin_knows_who_has_still_to_meet_whom(format_, worst):
    day = with_results(Day(4, format=format_, planned_rounds=3), [[(3, 4), (1, 2)], [(3, 1), (4, 2)]])
    assert bounds(day)[3] == (1, worst)


def any_result(day, game, random):
    if random.random() < 0.15:
        kind = random.choice(["first-forfeit", "second-forfeit", "double-forfeit"])
        day.do(recording.enter_result, game.id, Claim(kind))
    else:
        day.score(game, *random.choice([(648, 0), (0, 648), (250, 250), (260, 250), (250, 260)]))


def any_mishap(day, random):
    state = day.state
    entrant = random.choice([*state.entrants.values()])
    if random.random() < 0.5:
        day.do(attendance.sit_out, entrant.number, len(state.published) + 1, "absent")
    elif entrant.withdrawn or len(state.active) > 2:
        day.do(attendance.set_withdrawn, entrant.number, not entrant.withdrawn)


@pytest.mark.parametrize("seed", range(2))
def test_the_bounds_hold_through_a_day_of_absences_withdrawals_and_returns(seed):
    random = Random(seed)
    day = Day(
        random.randint(3, 6),
        **[{"planned_rounds": 4, "gibson": True}, {"format": "round-robin"}][seed % 2],
        spread_caps=random.choice([[], [5], [100, 5]]),
        match_points=random.random() < 0.3,
        bye_worth=random.choice(Tournament.ByeWorth.values),
    )
    told = []
    while (step := progress.next_step(day.state)) != NextStep.GIVE_PRIZES:
        told.append(bounds(day))
        day.open_round(number=len(day.state.published) + 1, one_more=step == NextStep.SETTLE)
        for game in day.state.missing:
            told.append(bounds(day))
            any_result(day, game, random)
        if random.random() < 0.5:
            any_mishap(day, random)
    assert bounds(day) == (final := ranks_twice(day))
    assert all(best <= final[one][0] <= worst for then in told for one, (best, worst) in then.items())


def test_nothing_is_marked_in_the_early_rounds():
    day = runaway(2)
    assert (marks(day), race_notes.race_sentences(day.state)) == ({}, [])


def test_the_last_rounds_say_who_can_win_and_leave_out_what_is_open_to_all():
    day = runaway(3)
    assert marks(day) == dict.fromkeys("ABCDE", "Can still win")
    assert race_notes.race_sentences(day.state) == [
        "2 rounds to go.",
        "5 entrants can still win the tournament.",
    ]


def leaders_meet(**settings):
    """A and B have two wins, and meet in the last round. C, D, E and F have one win."""
    rounds = [[(1, 5), (2, 6), (3, 7), (4, 8)], [(1, 3), (2, 4), (5, 7), (6, 8)]]
    day = with_results(Day(8, planned_rounds=3, **settings), rounds)
    return day.play_by_hand((1, 2), (3, 4), (5, 6), (7, 8))


def test_two_leaders_who_meet_in_the_last_round_are_the_only_two_who_can_still_win():
    day = leaders_meet()
    assert [name for name, mark in marks(day).items() if mark == "Can still win"] == ["A", "B"]
    assert race_notes.race_sentences(day.state) == ["Last round.", "A and B can still win the tournament."]
    assert [row["best_rank"] for row in exported("open", "standings")][:6] == ["1"] * 6


def test_nobody_is_sure_of_what_a_double_forfeit_could_take_away():
    day = leaders_meet(finalists=2)
    day.win(day.game_of(3), 3, by=400)
    assert not any("Sure" in mark for mark in marks(day).values())
    day.do(recording.enter_result, day.game_of(1).id, Claim("double-forfeit"))
    assert standings.standings(day.state)[0].entrant.name == "C"


def test_a_chance_that_most_of_the_field_has_is_counted_but_marks_no_row():
    rounds = [[(one, one + 6) for one in range(1, 7)], [(1, 2), (7, 3), (8, 4), (9, 5), (10, 6), (11, 12)]]
    day = with_results(Day(12, planned_rounds=3), rounds)
    assert race_notes.race_sentences(day.state)[1] == "11 entrants can still win the tournament."
    assert marks(day) == {}
    assert [mark.text for mark in race_words.marks_of(day.state, 2)] == ["Can still win"]


def test_a_winner_is_announced_as_soon_as_nobody_can_catch_them():
    day = runaway()
    assert marks(day) == {"A": "Sure to win", **dict.fromkeys("BCDE", "Can still take a prize")}
    assert race_notes.race_sentences(day.state)[1] == "A can no longer be caught, and wins the tournament."
    assert marks(day.play()) == {}


def test_a_lead_that_is_safe_before_the_last_rounds_is_told_at_once():
    day = with_results(Day(2, planned_rounds=7), [[(1, 2)]] * 3)
    assert marks(day) == {}
    assert marks(day.play()) == {"A": "Sure to win"}


def test_with_finals_the_leader_is_only_sure_to_qualify():
    day = runaway(finalists=2)
    assert marks(day) == {"A": "Sure to qualify", **dict.fromkeys("BCDE", "Can still qualify")}
    assert (
        race_notes.race_sentences(day.state)[1] == "4 entrants are in the running for 1 place in the finals."
    )
    day.play_by_hand((1, 2, 300, 250), (3, 6, 400, 250), (4, 5, 300, 250))
    assert marks(day) == {"A": "Sure to qualify", "C": "Sure to qualify", "D": "Sure of a prize"}


def test_someone_who_withdrew_lets_the_next_into_the_finals():
    day = runaway(finalists=2).play_by_hand((1, 2, 300, 250), (3, 6, 400, 250), (4, 5, 300, 250))
    day.do(attendance.set_withdrawn, 3)
    assert [name for name, mark in marks(day).items() if "qualify" in mark] == ["A", "D"]


@pytest.mark.parametrize(("one_each", "mark"), [(False, None), (True, "Can still take a prize (Junior)")])
def test_a_categorys_prize_passes_down_with_one_prize_each(one_each, mark):
    day = runaway(one_prize_each=one_each)
    Member.objects.filter(entrant__number__in=[1, 6]).update(category="Junior")
    day.tournament.prizes.filter(place__gt=1).delete()
    day.do(prizes.add_prize, category="Junior")
    assert marks(day).get("F") == mark


@pytest.mark.parametrize("finalists", [3, 16])
def test_create_takes_gibson_and_any_number_of_finalists(finalists):
    command("create", "open", "--gibson", "--finalists", finalists)
    assert Tournament.objects.values_list("gibson", "finalists").get() == (True, finalists)
    assert "Gibson rule" in [row["setting"] for row in exported("open", "settings")]
