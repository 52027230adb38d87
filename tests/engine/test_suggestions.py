"""The suggested words, against a search of every word of the dictionary."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from random import Random
from string import ascii_uppercase

import pytest

from games.engine import judge, parse_rules, simulate_game, word_points
from games.engine.growth import with_leftovers, with_one_letter
from games.engine.lead import Moment, turning_point
from games.engine.words import suggestions
from games.lexicon import french
from games.lexicon.table import FRENCH_TABLE, Grammar

OWN_LIST = ["ANOMIES", "MAISONS", "MAISONZ", "MAISON", "RAME", "MERZ", "ZOBS"]


@cache
def anagrams():
    by_letters = defaultdict(list)
    for word in Grammar(FRENCH_TABLE):
        by_letters["".join(sorted(word))].append(word)
    return by_letters


def by_brute_force(base, additions, rules, lexicon):
    """Try every anagram in the default dictionary on the word judge."""
    words = {word for added in additions for word in anagrams().get("".join(sorted(base + added)), ())}
    return {
        word
        for word in words
        if not lexicon.is_rude(word)
        and all(one.is_note or one.word == base for one in judge(word, base, rules, lexicon))
    }


@pytest.mark.parametrize(
    ("rules", "bag", "lists"),
    [
        ("standard", "", {}),
        ("festival, new-root, bonus-100", "", {"refused": ["RAME"], "words": OWN_LIST}),
        ("festival", "A9 E9 I9 M1 N9 O9 R9 S1 T9", {}),
        ("standard", "", {"words": OWN_LIST, "replaces": True}),
    ],
)
def test_the_suggestions_are_those_of_a_brute_force_search(rules, bag, lists):
    rules, lexicon, random = parse_rules(rules, bag=bag), french().customised(**lists), Random(4)
    played = simulate_game(parse_rules("festival"), french(), random).boards_only().boards
    found = 0
    for base in ["MAISON", "MER", "BOS", "TRAINEES", *(row.word for rows in played.values() for row in rows)]:
        rack = "".join(random.sample(list(Counter(rules.bag).elements()), 6))
        parts = {"".join(part) for size in range(1, 7) for part in combinations(rack, size)}
        for growths, additions in (
            (with_one_letter(base, rules, lexicon.publishable), ascii_uppercase),
            (with_leftovers(base, rack, rules, lexicon.publishable), parts),
        ):
            assert sorted(one.word for one in growths) == sorted(
                by_brute_force(base, additions, rules, lexicon)
            )
            for one in growths:
                assert sorted(base + one.letters) == sorted(one.word)
                assert one.gain == word_points(one.word, rules, lexicon) - len(base) ** 2
            found += len(growths)
    assert found >= 3


def test_everyday_words_come_first_and_a_mere_plural_last_among_them():
    words = [one.word for one in with_one_letter("MAISON", parse_rules("festival"), french())]
    assert words.index("ROMAINS") < words.index("MAISONS") < words.index("ANOMIES")


@pytest.mark.parametrize(
    ("base", "rude"), [("ZOB", "ZOBS"), ("PUE", "PUTE"), ("GENRE", "NEGRES"), ("DEMERDE", "DEMERDER")]
)
def test_a_rude_word_is_legal_and_never_suggested(base, rude):
    rules = parse_rules("standard")
    assert not judge(rude, base, rules, french())
    assert rude in french().one_letter_longer(base)
    assert rude not in french().publishable.one_letter_longer(base)
    assert rude not in french().polite.made_from(base, ascii_uppercase)
    assert rude not in suggestions(f"{rude}W", None, rules, french())


@pytest.mark.parametrize(
    ("leads", "kind", "step"),
    [
        ([9, -7, 2, -14, 11, 20], "overtook", 5),
        ([9, -7, 0, -9], "overtook", 4),
        ([9, 0, 36, 45], "pulled-away", 3),
        ([-9, 7, 16, 7, 14, 75, 66, 73], "pulled-away", 6),
        ([9, 0, -9, 0], "levelled", 4),
    ],
)
def test_the_turning_point_is_where_the_result_took_shape(leads, kind, step):
    found = turning_point([Moment(*one) for one in enumerate([0, *leads])])
    assert (found.kind, found.moment.step) == (kind, step)
