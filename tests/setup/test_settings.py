"""What each setting does to a tournament. The test of a setting starts with its name."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from tests.day import WITH_A_VERB, Day, exported, numbers, refused
from tests.race_day import runaway
from tournaments.models import Pairing
from tournaments.selectors.ranks import standings
from tournaments.selectors.results import findings
from tournaments.selectors.setup import progress
from tournaments.services.hall import clock
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play, lifecycle
from tournaments.services.setup import prizes, tournament_settings
from tournaments.wording.press import press_text

pytestmark = pytest.mark.django_db
TWO_JARNACS = "end: time\nmoves:\nA play MER\nA play BOL\nB jarnac MER > MERS\nB jarnac BOL > BOLS"


def order():
    return "".join(row["player"] for row in exported("open", "standings"))


def finding_codes(day):
    return [finding.code for finding in findings.sheet_of(day.tables()[0]).report.findings]


def test_every_setting_has_a_test_here():
    tests = [name for name in globals() if name.startswith("test_")]
    assert [
        name for name in tournament_settings.SETTINGS if not any(f"test_{name}_" in one for one in tests)
    ] == []


def test_name_heads_the_press_text():
    assert press_text(Day(2, name="  Summer   cup ").state).splitlines()[0] == "Summer cup"


def test_date_follows_the_name_in_the_press_text():
    assert press_text(Day(2, date=date(2027, 3, 6)).state).splitlines()[0] == "Open, March 6, 2027"


@pytest.mark.parametrize(("name", "count"), [("swiss", 4), ("round-robin", 7), ("double-round-robin", 14)])
def test_format_decides_how_many_rounds_eight_entrants_play(name, count):
    assert Day(8, format=name).state.planned_rounds == count


def test_planned_rounds_end_the_tournament():
    day = Day(8, planned_rounds=2).play()
    assert not progress.is_finished(day.state)
    assert progress.is_finished(day.play().state)
    with refused("all-paired"):
        day.do(lifecycle.pair_round)
    with refused("invalid", saying="Round 2 is already published"):
        day.change(planned_rounds=1)


@pytest.mark.parametrize(("finalists", "pairs"), [(2, [{1, 2}]), (4, [{1, 4}, {2, 3}])])
def test_finalists_are_the_best_of_the_standings(finalists, pairs):
    day = Day(4, format="round-robin", finalists=finalists).play(3)
    assert [set(numbers(game)) for game in day.open_round()] == pairs


@pytest.mark.parametrize(("is_played", "places"), [(False, "ABCD"), (True, "ABDC")])
def test_third_place_game_decides_third_place(is_played, places):
    day = Day(4, format="round-robin", finalists=4, third_place_game=is_played).play(4)
    for game in day.open_round():
        day.win(game, 1 if 1 in numbers(game) else 4)
    assert "".join(row["player"] for row in exported("open", "final-places")) == places


@pytest.mark.parametrize(("gibson", "opponent"), [(False, 2), (True, 6)])
def test_gibson_gives_the_winner_an_opponent_who_is_out_of_the_running(gibson, opponent):
    day = runaway(gibson=gibson)
    day.open_round()
    assert set(numbers(day.game_of(1))) == {1, opponent}


def test_date_frees_the_tables_of_a_game_left_open_on_an_earlier_day():
    earlier = Day(2, slug="earlier", date=date(2027, 3, 6))
    day = Day(2, festival=earlier.fresh.festival, date=date(2027, 3, 13))
    assert [one.open_round()[0].table for one in (earlier, day)] == [1, 1]


def test_first_table_starts_the_numbering():
    assert [game.table for game in Day(6, first_table=21).open_round()] == [21, 22, 23]


@pytest.mark.parametrize(("club_rounds", "meet"), [(0, True), (1, False)])
def test_club_rounds_keep_clubmates_apart(club_rounds, meet):
    day = Day(club_rounds=club_rounds)
    for rank, club in enumerate(("Cognac", "Saintes", "cognac", "Saintes")):
        day.enter(f"Player {rank}", club=club, rating=2000 - rank)
    day.open_round()
    assert (set(numbers(day.game_of(1))) == {1, 3}) is meet


def test_clubmates_who_must_meet_are_noted_with_their_club_as_it_is_written():
    day = Day(club_rounds=1)
    for name in "AB":
        day.enter(name, club="Saint-Éloi")
    assert day.do(lifecycle.pair_round).pairings.get().notes == [["same-club", {"club": "Saint-Éloi"}]]


def test_round_minutes_set_the_clock():
    day = Day(2, round_minutes=20)
    day.open_round()
    before = timezone.now()
    day.do(clock.start_clock)
    assert before <= day.state.current.clock_ends_at - timedelta(minutes=20) <= timezone.now()


@pytest.mark.parametrize(("mode", "wins"), [("desk", 0), ("automatic", 1)])
def test_table_entry_decides_whether_a_sent_result_counts(mode, wins):
    day = Day(2, table_entry=mode)
    (game,) = day.open_round()
    day.do(submissions.send_result, game.id, Claim.totals(300, 250))
    assert day.totals()[game.first.number][0] == wins
    day.change(table_entry="paper")
    with refused("paper-only"):
        day.do(submissions.send_result, game.id, Claim.totals(301, 250))


def test_bye_spread_is_what_a_bye_adds():
    day = Day(3, bye_spread=75, forfeit_spread=10).play()
    assert day.totals()[3] == (1, 75)
    day.change(bye_spread=0)
    assert day.totals()[3] == (1, 0)


def test_forfeit_spread_is_won_and_lost():
    day = Day(2, forfeit_spread=120, bye_spread=10)
    (game,) = day.open_round()
    day.do(recording.enter_result, game.id, Claim("first-forfeit"))
    assert day.totals() == {game.second.number: (1, 120), game.first.number: (0, -120)}


def test_spread_caps_limit_each_round_and_the_last_one_repeats():
    day = Day(2, planned_rounds=3, spread_caps=[40, 10]).play(3)
    assert day.totals() == {1: (3, 60), 2: (0, -60)}


def test_match_points_put_a_loss_above_a_forfeit():
    day = Day(4, forfeit_spread=10)
    day.open_round()
    day.win(day.game_of(1), 1, by=200)
    day.win(day.game_of(4), 2, by=10)
    day.play_by_hand((1, 3, 300, 200), (2, 4)).forfeit(day.game_of(4), 4)
    assert order().endswith("DC")
    day.change(match_points=True)
    assert order().endswith("CD")


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [([], (2, 2)), (["head-to-head"], (2, 3)), (["points-scored", "head-to-head"], (3, 2))],
)
def test_tie_breaks_order_those_level_on_wins_and_spread(tie_breaks, ranks):
    day = Day(4, planned_rounds=2, tie_breaks=tie_breaks)
    day.play_by_hand((1, 2, 210, 200), (3, 4, 210, 200)).play_by_hand((3, 1, 210, 200), (2, 4, 410, 400))
    ranked = {row["player"]: int(row["rank"]) for row in exported("open", "standings")}
    assert (ranked["A"], ranked["B"]) == ranks


@pytest.mark.parametrize(("one_each", "winner"), [(False, "A"), (True, "D")])
def test_one_prize_each_passes_a_second_prize_down(one_each, winner):
    day = Day(4, format="round-robin", one_prize_each=one_each).play(3)
    day.correct(game := day.game_of(1), *((400, 250) if game.first.number == 1 else (250, 400)))
    day.do(prizes.add_prize, kind="best-game")
    assert [row["player"] for row in exported("open", "prizes")] == ["A", "B", "C", winner]


@pytest.mark.parametrize(("deadline", "waiting"), [(None, [1, 1, 1]), (1, [1, 1, 0]), (0, [1, 0, 0])])
def test_ruling_deadline_counts_published_rounds(deadline, waiting):
    day, seen = Day(2, planned_rounds=3, ruling_deadline=deadline), []
    day.type_sheet(day.open_round()[0], WITH_A_VERB)
    for _ in range(2):
        seen.append(len(findings.queue(day.state)))
        day.play()
    assert [*seen, len(findings.queue(day.state))] == waiting


@pytest.mark.parametrize(("is_public", "status"), [(True, 200), (False, 403)])
def test_judge_is_public_opens_the_judge_to_players(client, is_public, status):
    Day(judge_is_public=is_public)
    assert client.get("/t/open/judge/?word=mer").status_code == status


@pytest.mark.parametrize(("rules", "points"), [("festival", 81), ("festival, bonus-100", 100)])
def test_rules_decide_what_the_words_score(rules, points):
    day = Day(2, rules=rules)
    day.type_sheet(day.open_round()[0], "end: time\nboard A: SITUATION\nboard B: MER")
    assert day.tables()[0].first_score == points


def test_bag_limits_the_letters_of_a_sheet():
    day = Day(2)
    day.type_sheet(day.open_round()[0], "end: time\nboard A: KAYAK\nboard B: MER")
    assert finding_codes(day) == ["tile-supply"]
    day.change(bag="A9 E9 K2 M2 R2 Y1")
    assert finding_codes(day) == []


def test_steal_limit_counts_the_jarnacs_after_one_pass():
    day = Day(2)
    day.type_sheet(day.open_round()[0], TWO_JARNACS)
    assert finding_codes(day) == []
    day.change(steal_limit=1)
    assert finding_codes(day) == ["late-jarnac"]


@pytest.mark.parametrize(("policy", "spread"), [("previous-word", -7), ("nothing", -32), ("signed-score", 4)])
def test_strike_policy_decides_what_a_strike_does_to_the_standings(policy, spread):
    day = Day(2, strike_policy=policy)
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA")
    assert day.totals()[game.first.number] == (spread > 0, spread)


def test_last_date_ends_the_span_in_the_press_text():
    day = Day(2, date=date(2027, 3, 6), last_date=date(2027, 3, 8))
    assert press_text(day.state).splitlines()[0] == "Open, March 6, 2027 – March 8, 2027"
    with refused("invalid", saying="first day"):
        day.change(date=date(2027, 3, 9))


def test_venue_follows_the_name_in_the_press_text():
    assert press_text(Day(2, venue="Jarnac").state).splitlines()[0] == "Open, Jarnac"


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "free-play"])
@pytest.mark.parametrize(
    ("worth", "expected"), [("win", (1, 3, 50)), ("draw", (0.5, 2, 0)), ("nothing", (0, 0, 0))]
)
def test_bye_worth_holds_in_every_format(format_, worth, expected):
    day = Day(3, format=format_, bye_worth=worth)
    day.do(free_play.give_bye, 3) if format_ == "free-play" else day.play()
    totals = standings.lines_by_number(day.state)[day.byes()[0]].totals
    assert (totals.wins, totals.match_points, totals.spread) == expected


@pytest.fixture
def uneven():
    """A has won 3 games of 4, C both of 2, and D its only one."""
    day = Day(4, format="free-play")
    for index, (first, second) in enumerate([(1, 2), (1, 2), (1, 2), (3, 1), (3, 2), (4, 2)]):
        day.record(first, second, 300 - index, 200)
    return day


def test_ranks_by_win_rate_in_place_of_wins(uneven):
    assert order() == "ACDB"
    uneven.change(ranks_by_win_rate=True, minimum_games=1)
    assert order() == "CDAB"


def test_minimum_games_put_those_with_fewer_after_the_rest(uneven):
    uneven.change(ranks_by_win_rate=True, minimum_games=2)
    assert order() == "CABD"


def test_compact_sheets_go_two_to_a_page_and_offer_no_photo(desk):
    day = Day(4)
    table = f"/r/{Pairing.objects.get(pk=day.open_round()[0].id).link_code}/"
    assert desk.open("print", "round").text.count("scoresheet readable") == 2
    assert "Take a photo" in desk.client.get(table).text
    day.change(compact_sheets=True)
    assert desk.open("print", "round").text.count("scoresheet compact") == 2
    assert "Take a photo" not in desk.client.get(table).text


@pytest.mark.parametrize(("name", "count"), [("one-game", 1), ("aggregate", 2), ("best-of-three", 2)])
def test_finals_match_sets_how_many_games_the_winner_of_them_all_needs(name, count):
    day = Day(2, planned_rounds=1, finalists=2, finals_match=name).play(count)
    assert not progress.is_finished(day.state)
    assert progress.is_finished(day.play(1).state)
