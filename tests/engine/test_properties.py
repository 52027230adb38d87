from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    Unreadable,
    Verdict,
    analyse,
    check,
    check_text,
    legal_plays,
    parse_rules,
    read_sheet,
    simulate_game,
    write_sheet,
)
from games.engine.moves import Draw, Swap
from games.engine.replay import replay
from games.lexicon import french
from games.lexicon.table import FRENCH_TABLE, Grammar
from games.messages import describe

RULE_SETS = [
    parse_rules("standard"),
    parse_rules("festival, new-root, bonus-100"),
    parse_rules("seven-lines, last-line"),
    parse_rules("festival", steal_limit=1),
    parse_rules("standard", bag="A6 E9 I4 L3 N4 O3 R5 S5 T4 U3"),
]
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.fixture(scope="module")
def games():
    return [simulate_game(rules, french(), Random(seed)) for rules in RULE_SETS for seed in range(6)]


def test_a_simulated_game_is_valid_however_much_of_it_is_written_down(games):
    for sheet in games:
        without_draws = tuple(move for move in sheet.moves if not isinstance(move, Draw | Swap))
        forms = [sheet, replace(sheet, moves=without_draws), sheet.boards_only(), replace(sheet, moves=())]
        for form in forms:
            assert check(form, sheet.rules, french()).findings == (), write_sheet(form)


def test_no_tile_is_ever_made_or_lost(games):
    for sheet in games:
        for _, _, after in replay(sheet.moves, sheet.rules).made:
            tiles = after.bag + "".join(hand.rack + "".join(hand.words) for hand in after.hands)
            assert Counter(tiles) == Counter(sheet.rules.bag)
    assert sum(RULE_SETS[0].bag.values()) == 144


def test_writing_then_reading_a_sheet_gives_it_back(games):
    for sheet in games:
        for form in (replace(sheet, rules=None), replace(sheet.boards_only(), rules=RULE_SETS[1])):
            assert read_sheet(write_sheet(form)) == form


def test_the_solver_agrees_with_a_scan_of_the_word_list():
    counted = [(word, Counter(word)) for word in Grammar(FRENCH_TABLE)]
    random = Random(1)
    bag = list(Counter(RULE_SETS[0].bag).elements())
    for size in (3, 5, 7, 12, 30):
        base = random.choice([word for word, _ in counted if len(word) == 4])
        rack = "".join(random.sample(bag, size))
        letters, stem, both = set(base + rack), Counter(base), Counter(base + rack)
        possible = [(word, tiles) for word, tiles in counted if letters.issuperset(word) and tiles <= both]
        expected = {(base, word) for word, tiles in possible if stem < tiles}
        expected |= {(None, word) for word, tiles in possible if tiles <= Counter(rack)}
        assert set(legal_plays([base], rack, RULE_SETS[0], french())) == expected


@seeded
@given(st.binary(max_size=200))
def test_no_bytes_raise_anything_but_unreadable(data):
    with suppress(Unreadable):
        assert read_sheet(data).score or read_sheet(data).boards or read_sheet(data).moves


@seeded
@given(st.data())
def test_a_damaged_sheet_always_gets_a_verdict_in_words(games, data):
    lines = write_sheet(data.draw(st.sampled_from(games))).splitlines()
    for _ in range(data.draw(st.integers(1, 3))):
        place = data.draw(st.integers(0, len(lines) - 1))
        lines[place] = data.draw(st.sampled_from(lines) | st.text(max_size=12) | st.just("A swap ABC > DE"))
    report = check_text("\n".join(lines))
    assert (report.verdict == Verdict.VALID) == (not report.findings)
    assert all(describe(finding) for finding in report.findings)


def test_a_missed_jarnac_is_told_once_with_its_longest_word():
    sheet = read_sheet("end: time\nmoves:\nA draw RATZHH\nA play RAT\nA draw W\nB draw KKKKKK\n")
    rules = parse_rules("standard", bag="A9 H9 K9 R9 T9 W9 Z9")
    assert [(one.side, one.base, len(one.word)) for one in analyse(sheet, rules, french()).missed] == [
        ("B", "RAT", 4)
    ]
