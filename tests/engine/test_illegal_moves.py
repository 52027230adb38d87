"""An illegal move is made all the same, so that no error hides another."""

import pytest

from games.engine import check_text, parse_rules
from games.engine.words import suggestions
from games.lexicon import french
from tests.day import LATE_JARNAC
from tests.sheet_cases import CASES, SHEETS


def found(text):
    return [(finding.code, finding.line) for finding in check_text(text).findings]


def moves(*lines):
    """A stopped game whose first move is on line 3."""
    return "\n".join(["end: time", "moves:", *lines])


def test_the_words_after_an_illegal_move_are_queried_and_added_up():
    report = check_text(LATE_JARNAC)
    assert found(LATE_JARNAC) == [("late-jarnac", 10), ("unknown-word", 11)]
    assert [row.word for row in report.boards["A"]] == ["MER", "LUNE", "CARTES", "MAISOM"]
    assert (report.scores, report.sure_scores) == ((97, 72), None)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("score: 52-61\nboard A: MAISON, JARDIN\nboard B: TRACE, SOLEIL", ["not-finished", "score-mismatch"]),
        (
            "score: 9-9\nboard A: MER > BOLS\nboard B: MUR",
            ["not-an-extension", "not-finished", "score-mismatch"],
        ),
        ("score: 1-2\nrack A: KK", ["tile-supply", "impossible-score"]),
        (
            LATE_JARNAC.replace("97-72\nend: time", "87-72\nboard B: JARDIN"),
            ["late-jarnac", "board-mismatch", "not-finished", "score-mismatch", "unknown-word"],
        ),
        (moves("A play MER", "A jarnac BOL > BOLS"), ["late-jarnac", "not-on-board"]),
    ],
)
def test_no_error_hides_another(text, codes):
    assert [code for code, _line in found(text)] == codes


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["A draw MERBOU", "A play MER", "A play BOL", "A draw E", "A pass"], [("bad-draw", 5)]),
        (["A draw MERBO", "A play MER", "A draw E", "A play BOL", "A draw E"], [("bad-draw", 3)]),
        (["A draw MERBOU", "A play MER", "A play SAC"], [("bad-draw", 5), ("not-in-rack", 5)]),
        (["B draw MERBOU", "B pass", "A draw SACTIL", "A play SAC"], [("out-of-turn", 3)]),
        (["A play MER", "A pass", "A play BOL", "A pass", "B play SAC"], [("out-of-turn", 5)]),
        (["A play KILO", "A play KEPI", "A pass", "B play SAC"], [("tile-supply", 4)]),
    ],
)
def test_one_slip_makes_one_error(lines, expected):
    assert found(moves(*lines)) == expected


def test_a_replay_stops_once_a_board_has_twice_its_lines():
    report = check_text(moves(*["A play MER"] * 100))
    assert (report.scores, len(report.boards["A"]), "after-error" in report.unchecked) == (None, 16, True)


@pytest.mark.parametrize(
    "case", [one for one in SHEETS if one["verdict"] == "invalid"], ids=lambda one: one["file"]
)
def test_the_error_that_a_sheet_was_made_for_comes_first(case):
    first = check_text((CASES / "sheets" / case["file"]).read_bytes()).findings[0]
    assert case["findings"] in (first.code, f"{first.code}@{first.line}")


@pytest.mark.parametrize("base", ["JOUE", None])
def test_a_word_is_no_slip_for_itself(base):
    assert "JOUER" not in suggestions("JOUER", base, parse_rules("new-root"), french())
