"""The sheets, words and pairs of tests/cases."""

from statistics import mean

import pytest
from django.utils import translation

from games.engine import Code, Unchecked, check_text, judge, parse_rules, read_sheet, word_points, write_sheet
from games.lexicon import french
from games.messages import SENTENCES, UNCHECKED, describe
from tests.sheet_cases import CASES, SHEETS, table


@pytest.mark.parametrize("case", SHEETS, ids=lambda case: case["file"])
def test_a_sheet_comes_out_as_expected(case):
    data = (CASES / "sheets" / case["file"]).read_bytes()
    report = check_text(data)
    expected = set(case["findings"].split())
    found = {f"{f.code}@{f.line}" if f"{f.code}" not in expected else f"{f.code}" for f in report.findings}

    assert report.verdict == case["verdict"]
    assert expected <= found if case["verdict"] == "invalid" else expected == found
    if case["score"]:
        assert "{}-{}".format(*report.scores or read_sheet(data).score) == case["score"]


def test_every_readable_sheet_is_written_back_the_same():
    for case in SHEETS:
        if case["verdict"] != "unreadable":
            sheet = read_sheet((CASES / "sheets" / case["file"]).read_bytes())
            assert read_sheet(write_sheet(sheet)) == sheet


def test_every_word_has_its_expected_grammar():
    rules = parse_rules("no-conjugated, bonus-100")
    for case in table(CASES / "words.tsv"):
        word = case["word"]
        codes = [finding.code for finding in judge(word, None, rules, french())]
        found = (
            Code.UNKNOWN_WORD not in codes,
            Code.CONJUGATED in codes,
            word_points(word, rules, french()) == 100,
        )
        assert found == tuple(case[key] == "1" for key in ("valid", "only_conjugated", "bonus_100")), word


@pytest.mark.parametrize("name", ["roots.tsv", "more-roots.tsv"])
def test_most_shared_roots_are_caught_with_few_false_alarms(name):
    flagged = {"0": [], "1": []}
    for case in table(CASES / name):
        findings = judge(case["to"], case["from"], parse_rules("new-root"), french())
        flagged[case["same_root"]].append(Code.SAME_ROOT in [finding.code for finding in findings])
    assert mean(flagged["1"]) >= 0.8
    assert mean(flagged["0"]) <= 0.1


@pytest.mark.parametrize("language", ["fr", "en"])
def test_every_finding_has_a_sentence(language):
    with translation.override(language):
        for case in SHEETS:
            report = check_text((CASES / "sheets" / case["file"]).read_bytes())
            for finding in report.findings:
                assert "%(" not in describe(finding)
                assert describe(finding).endswith(".")
    assert set(SENTENCES) == set(Code)
    assert set(UNCHECKED) == set(Unchecked)
