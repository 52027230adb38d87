"""The referee cancels an illegal move or lets it stand, and a ruling covers only what the referee saw."""

import pytest

from games.display import draw_boards
from games.models import Ruling, Scoresheet
from tests.day import LATE_JARNAC, WITH_A_VERB, Day, refused
from tests.results.sheet_games import standing, with_a_sheet
from tests.sheet_cases import CASES, SHEETS
from tournaments.models import Prize
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.ranks import records
from tournaments.selectors.results import findings
from tournaments.services.results import recording, rulings

pytestmark = pytest.mark.django_db
MISADDED = "score: 25-16\nend: time\nboard A: MER\nboard B: BUTS"
SPELT_RIGHT = LATE_JARNAC.replace("MAISOM", "MAISON")
MISSING_DRAW = """score: 9-0
end: time
A draw MERBOU
A play MER
A pass
B draw SACTIL
B pass
A draw E
A pass
"""
LATER_MISSING_DRAW = MISSING_DRAW.replace("A draw E\n", "").replace("MER\n", "MER\nA draw E\n")


def case_of(day, game):
    return findings.case_of(day.state, day.now(game))


def open_codes(day, game):
    return [finding.code for finding in case_of(day, game).open_findings]


def words(day, game):
    boards = draw_boards(case_of(day, game), game.names)
    assert tuple(board.total for board in boards) == day.now(game).score
    return [" ".join(line.word for line in board.lines if line.word) for board in boards]


def rule(day, game, kind, **details):
    day.do(rulings.make_ruling, game.id, kind, **details)


@pytest.mark.parametrize(
    ("kind", "score", "boards", "jarnacs"),
    [
        ("cancel-move", (61, 97), ["MER LUNE MAISOM", "TRACE JARDIN SOLEIL"], []),
        ("allow-move", (97, 72), ["MER LUNE CARTES MAISOM", "JARDIN SOLEIL"], [1]),
        ("keep-signed", (97, 72), ["MER LUNE CARTES MAISOM", "JARDIN SOLEIL"], [1]),
    ],
)
def test_an_illegal_move_is_ruled_either_way_until_undone(kind, score, boards, jarnacs):
    day, game = with_a_sheet(LATE_JARNAC)
    rule(day, game, kind)
    assert (day.now(game).score, words(day, game), open_codes(day, game)) == (score, boards, ["unknown-word"])
    assert [record.value for record in records.records(day.state)["jarnacs"]] == jarnacs
    day.do(rulings.remove_ruling, game.id, Ruling.objects.get().pk)
    assert (day.now(game).score, open_codes(day, game)) == ((97, 72), ["late-jarnac", "unknown-word"])


def test_an_illegal_move_that_decides_the_game_puts_the_winner_at_stake():
    day, game = with_a_sheet(SPELT_RIGHT)
    case = case_of(day, game)
    assert (day.now(game).stake, case.possible_scores) == (Scoresheet.Stake.WINNER, {(97, 72), (61, 97)})
    assert (case.could_change_jarnacs, case.could_change_nine_letter_words) == (True, False)


def test_an_illegal_jarnac_holds_the_prize_for_jarnacs():
    day = Day(2, planned_rounds=1).play_by_hand((1, 2))
    Prize.objects.all().delete()
    Prize.objects.create(tournament=day.tournament, kind=Prize.Kind.JARNACS)
    day.type_sheet(game := day.tables()[0], SPELT_RIGHT)
    assert [matter.kind for matter in open_matters(day.state)] == ["rulings"]
    rule(day, game, "allow-move")
    assert open_matters(day.state) == []


@pytest.mark.parametrize(
    "text",
    [
        "score: 300-2",
        "score: 72-9\nend: time\nboard A: MAISON, JARDIN",
        "score: 72-9\nend: time\nboard A: KILOS, KEPIS\nboard B: MER",
        "score: 36-0\nend: time\nboard B: SOLEIL, JARDIN\nmoves:\nA play MAISON",
        "score: 300-0\nend: time\nmoves:\n" + "A play MER\n" * 30,
    ],
)
def test_a_finding_of_unknown_worth_puts_everything_at_stake_until_it_is_settled(text):
    day, game = with_a_sheet(text)
    assert (day.now(game).stake, case_of(day, game).could_change_jarnacs) == (Scoresheet.Stake.WINNER, True)
    rule(day, game, "keep-signed")
    assert (day.now(game).stake, day.now(game).open_findings) == (Scoresheet.Stake.NOTHING, 0)


@pytest.mark.parametrize("kind", ["cancel-move", "allow-move"])
@pytest.mark.parametrize(
    "name", [one["file"] for one in SHEETS if "@" in one["findings"] and one["verdict"] == "invalid"]
)
def test_the_referee_can_settle_every_kind_of_illegal_move(name, kind):
    text = (CASES / "sheets" / name).read_text(encoding="utf-8")
    day, game = with_a_sheet(text if "score:" in text else f"score: 9-9\n{text}", rules="standard")
    for _ in range(10):
        if illegal := case_of(day, game).illegal_moves:
            rule(day, game, kind, line=illegal[0].move.line)
    if case_of(day, game).other_errors:
        rule(day, game, "keep-signed")
    assert (case_of(day, game).errors, case_of(day, game).outdated) == ([], [])
    assert len(words(day, game)) == 2


def test_words_that_grew_from_a_cancelled_one_fall_with_it_and_so_do_their_strikes():
    grown = SPELT_RIGHT.replace("97-72", "61-121").replace(
        "B play SOLEIL", "B jarnac CARTES > CARTESZ\nB play SOLEIL"
    )
    day, game = with_a_sheet(grown)
    day.strike(game, "CARTESZ", "B")
    rule(day, game, "cancel-move")
    assert (standing(day, game), words(day, game)) == (
        ((61, 97), False),
        ["MER LUNE MAISON", "TRACE JARDIN SOLEIL"],
    )
    assert Ruling.objects.get().kind == "cancel-move"


def test_errors_that_only_followed_from_a_cancelled_move_go_with_it():
    day, game = with_a_sheet(SPELT_RIGHT.replace("97-72", "61-108") + "B play TRACE > CARTES")
    assert open_codes(day, game) == ["late-jarnac", "not-on-board", "score-mismatch"]
    with refused("invalid", "10 and 14"):
        rule(day, game, "cancel-move")
    rule(day, game, "cancel-move", line=10)
    assert standing(day, game) == ((61, 108), False)


@pytest.mark.parametrize(("kind", "score"), [("cancel-move", (61, 97)), ("allow-move", (97, 72))])
def test_totals_that_already_leave_the_move_out_do_not_lose_it_twice(kind, score):
    day, game = with_a_sheet(SPELT_RIGHT.replace("97-72", "61-97"))
    rule(day, game, kind)
    assert standing(day, game) == (score, False)


@pytest.mark.parametrize(
    ("kinds", "score"),
    [
        (["cancel-move", "take-recomputed"], (25, 97)),
        (["take-recomputed", "cancel-move"], (25, 97)),
        (["cancel-move", "keep-signed"], (35, 97)),
    ],
)
def test_a_cancellation_a_wrong_addition_and_a_strike_add_up_in_any_order(kinds, score):
    day, game = with_a_sheet(LATE_JARNAC.replace("97-72", "107-72"))
    day.strike(game, "MAISOM")
    for kind in kinds:
        assert findings.queue(day.state)
        rule(day, game, kind)
    assert standing(day, game) == (score, False)


@pytest.mark.parametrize(
    ("retyped", "expected"),
    [
        (SPELT_RIGHT.replace("A play MER", "A play MUR\nA pass\nB pass"), ((61, 97), False)),
        (SPELT_RIGHT.replace("97-72", "61-97"), ((61, 97), False)),
        (
            SPELT_RIGHT.replace("A play LUNE\n", "").replace("A play MAISON", "A play LUNE\nA play MAISON"),
            ((61, 97), True),
        ),
    ],
)
def test_a_cancellation_follows_its_move_to_a_retyped_sheet(retyped, expected):
    day, game = with_a_sheet(SPELT_RIGHT)
    rule(day, game, "cancel-move")
    day.retype(game, retyped)
    assert standing(day, game) == expected


def test_a_cancellation_is_outdated_once_its_move_is_legal():
    moves = "A pass\nB play TRACE\nB play MAIS\nA jarnac TRACE > CARTES\nA jarnac MAIS > MAISON"
    day, game = with_a_sheet(f"score: 72-0\nend: time\n{moves}", steal_limit=1)
    rule(day, game, "cancel-move")
    day.change(steal_limit=2)
    assert standing(day, game) == ((36, 16), True)
    day.do(rulings.review_rulings, game.id)
    assert (standing(day, game), Ruling.objects.count()) == (((72, 0), False), 0)


@pytest.mark.parametrize("kind", ["cancel-move", "allow-move", "keep-signed"])
def test_a_ruling_follows_its_move_when_the_names_were_swapped(kind):
    day, game = with_a_sheet(SPELT_RIGHT)
    rule(day, game, kind)
    score = day.now(game).score
    day.do(recording.fix_wrong_names, game.id)
    assert (standing(day, game), day.now(game).first.name) == ((score, False), "B")


@pytest.mark.parametrize("kind", ["cancel-move", "allow-move", "keep-signed"])
def test_a_ruling_on_one_missing_draw_does_not_cover_a_later_one(kind):
    day, game = with_a_sheet(MISSING_DRAW)
    rule(day, game, kind)
    assert standing(day, game) == ((9, 0), False)
    day.retype(game, LATER_MISSING_DRAW)
    assert (open_codes(day, game), case_of(day, game).in_force) == (["bad-draw"], [])


def test_a_ruling_of_an_earlier_release_covers_the_first_illegal_move_alone():
    day, game = with_a_sheet(MISSING_DRAW.replace("A draw E\n", ""))
    rule(day, game, "keep-signed")
    Ruling.objects.update(errors=[["bad-draw", None]])
    assert [error.line for error in case_of(day, game).errors] == [9]
    day.retype(game, LATER_MISSING_DRAW)
    assert open_codes(day, game) == ["bad-draw"]


def test_an_accepted_word_is_queried_again_for_another_reason():
    day, game = with_a_sheet(WITH_A_VERB)
    rule(day, game, "accept", side="A", word="JOUERA")
    day.change(rules="festival, new-root")
    assert open_codes(day, game) == ["same-root"]


def test_a_kept_score_is_no_longer_listed_once_the_totals_are_reversed():
    day, game = with_a_sheet(MISADDED)
    rule(day, game, "keep-signed")
    assert len(case_of(day, game).in_force) == 1
    day.correct(game, 16, 25)
    assert (open_codes(day, game), case_of(day, game).in_force) == (["score-mismatch"], [])


def test_a_later_ruling_on_the_score_takes_the_place_of_the_first_until_it_is_removed():
    day, game = with_a_sheet(MISADDED)
    rule(day, game, "take-recomputed")
    day.retype(game, MISADDED.replace("end: time\n", ""))
    rule(day, game, "keep-signed")
    (listed,) = case_of(day, game).in_force
    assert (listed.ruling.kind, standing(day, game)) == ("keep-signed", ((25, 16), False))
    day.do(rulings.remove_ruling, game.id, listed.ruling.pk)
    assert standing(day, game) == ((9, 16), True)
