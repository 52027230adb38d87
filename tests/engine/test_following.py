from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.engine import check, parse_rules, simulate_game, write_move
from games.engine.entries import read_entry
from games.engine.following import follow
from games.engine.meanings import meanings_of
from games.engine.offers import offers_in
from games.engine.replay import replay
from games.engine.steps import read_step, write_step
from games.lexicon import french
from tests.engine.volunteer import type_game

RULE_SETS = ["festival", "standard, new-root, bonus-100", "seven-lines"]
SEEDS = range(2)
DEALT = "EILOVX OIE K"


@cache
def simulated(rules, seed):
    return simulate_game(parse_rules(rules), french(), Random(seed))


def meanings(game, text):
    return meanings_of(game, read_entry(text), french())


def typed(entries, rules="festival", **options):
    """The game after these entries, each taken in its likeliest meaning."""
    game = follow([], parse_rules(rules, **options))
    for text in entries.split():
        game = game.after(meanings(game, text).likely[0].step)
    return game


def written(found):
    return [write_step(one.step) for one in found]


@pytest.mark.parametrize("types_passes", [True, False], ids=["passes", "no passes"])
@pytest.mark.parametrize("share_of_draws", [1, 0.7, 0])
def test_a_game_typed_word_by_word_has_the_same_boards_and_scores(share_of_draws, types_passes):
    random, tally = Random(1), Counter()
    for sheet in (simulated(rules, seed) for rules in RULE_SETS for seed in SEEDS):
        game, outcomes = type_game(sheet, french(), lambda: random.random() < share_of_draws, types_passes)
        tally += outcomes
        hands = replay(sheet.moves, sheet.rules).final.hands
        assert [*game.boards.values()] == [hand.board for hand in hands]
        kept = replace(game.sheet(sheet.end), score=sheet.score)
        report = check(kept, sheet.rules, french())
        assert (report.findings, report.scores) == ((), sheet.score)
        assert kept.has_draws == (share_of_draws == 1)
    words = tally["taken"] + tally["asked"] + tally["put right"]
    assert words > 250
    if share_of_draws == 1:
        assert (tally["put right"], tally["other put right"], tally["flagged"]) == (0, 0, 0)
    assert tally["put right"] < 0.03 * words
    assert tally["asked"] < (0.02 if share_of_draws == 1 else 0.33) * words


def test_any_entries_leave_a_game_that_can_be_stored_drawn_and_checked():
    entries = "- / E S A OIE VOIE OLIVE !OLIVES RAT !TARE TARES ZZ EILOVX XYZ/AEI =AERT = MER KKK"
    for seed in range(6):
        random, rules = Random(seed), parse_rules(RULE_SETS[seed % 3], steal_limit=1)
        game, steps = follow([], rules), []
        for text in random.choices(entries.split(), k=70):
            found = meanings(game, text)
            assert bool(found.likely) == bool(found.all)
            if found.all:
                steps.append(random.choice(found.all).step)
                game = game.after(steps[-1])
        assert follow(map(read_step, map(write_step, steps)), rules) == game
        assert max(map(len, game.boards.values())) <= rules.lines
        assert not any(one.code == "out-of-turn" for one in check(game.sheet(), rules, french()).findings)


@pytest.mark.parametrize(
    ("before", "text", "step"),
    [
        ("", "eilovx", "A draw EILOVX"),
        ("", "été", "A play ETE"),
        ("EILOVX", "ENPRUZ", "B draw ENPRUZ"),
        ("EILOVX ENPRUZ", "PRUNE", "A pass, B play PRUNE"),
        ("EILOVX ENPRUZ", "K", "A pass, B pass, A draw K"),
        ("EILOVS", "OLIVES", "A play OLIVES"),
        (DEALT, "OLIVE", "A play OIE > OLIVE"),
        (DEALT, "!OLIVE", "A pass, B jarnac OIE > OLIVE"),
        (DEALT, "MAISON", "A pass, B draw MAISON"),
        (f"{DEALT} -", "OLIVE", "B jarnac OIE > OLIVE"),
        (f"{DEALT} ENPRUZ", "S", "B pass, A draw S"),
        (f"{DEALT} ENPRUZ", "KVX/AES", "B pass, A swap KVX > AES"),
        (f"{DEALT} ENPRUZ -", "/", "A swap"),
        ("EILOVX OIE", "SOIE", "A play OIE > SOIE"),
        ("OIE", "VOIE", "A play OIE > VOIE"),
        ("OIE -", "VOIE", "B jarnac OIE > VOIE"),
        ("OIE RAT - MER", "MERE", "B play MER > MERE"),
    ],
)
def test_an_entry_with_one_likely_meaning_is_taken(before, text, step):
    assert write_step(meanings(typed(before), text).sure) == step


@pytest.mark.parametrize(
    ("before", "text", "likely"),
    [
        ("", "MAISON", ["A draw MAISON", "A play MAISON"]),
        ("RAT", "MER", ["A play MER", "A pass, B play MER"]),
        ("RAT -", "MER", ["B play MER", "B jarnac MER"]),
        ("RAT ARE", "TARE", ["A play RAT > TARE", "A play ARE > TARE"]),
        ("RAT - ARE -", "TARE", ["A play RAT > TARE", "A jarnac ARE > TARE"]),
        ("RAT - OIE", "TARE", ["B pass, A play RAT > TARE", "B play TARE"]),
        ("RAT", "=EW", ["A rack EW", "B rack EW"]),
    ],
)
def test_an_ambiguous_entry_is_asked_about(before, text, likely):
    found = meanings(typed(before), text)
    assert (found.sure, written(found.likely)) == (None, likely)


@pytest.mark.parametrize(
    ("before", "text", "codes"),
    [
        ("EILOVX", "XOV", ["unknown-word"]),
        ("EILOVX", "MER", ["not-in-rack"]),
        ("EILOVX OIE", "SOIES", ["not-in-rack"]),
        ("AEJORU", "JOUERA", ["conjugated"]),
        ("", "E", ["bad-draw"]),
        ("", "KKKAEI", ["tile-supply"]),
        ("EILOVX", "/", ["bad-swap"]),
        (f"{DEALT} ENPRUZ -", "ABC/DEF", ["not-in-rack"]),
        (f"{DEALT} ENPRUZ", "!OLIVE", ["late-jarnac"]),
        ("RAT MER SOL VIE NID BUT COL =DEFINS", "FIN", ["last-line"]),
    ],
)
def test_an_illegal_move_is_flagged(before, text, codes):
    found = meanings(typed(before), text)
    assert (found.sure, [fault.code for fault in found.likely[0].faults]) == (None, codes)


def test_a_move_recorded_anyway_changes_the_board_and_keeps_the_rack_in_view():
    game = typed("EILOVX MER")
    assert (game.hand("A").words, game.hand("A").rack, game.shows_rack("A")) == (["MER"], "ILOVX", True)
    assert [one.code for one in check(game.sheet(), game.position.rules, french()).findings] == [
        "not-in-rack",
        "not-finished",
    ]


def test_a_missed_draw_hides_the_rack_until_it_is_typed_whole_and_leaves_the_sheet_with_no_draws():
    game = typed("EILOVX OIE VOIE")
    assert (game.shows_rack("A"), game.has_every_draw) == (False, False)
    game = typed("EILOVX OIE VOIE =LXSK")
    assert (game.shows_rack("A"), game.hand("A").rack) == (True, "LXSK")
    assert [*map(write_move, game.sheet().moves)] == ["A play OIE", "A play OIE > VOIE"]


def test_nothing_follows_a_full_board_but_the_older_games_jarnac():
    assert meanings(typed("RAT MER SOL VIE NID BUT COL FIN", "standard"), "FINE").all == []
    passed = typed("RAT MER SOL VIE NID BUT COL -", "seven-lines")
    assert (passed.position.is_over, written(meanings(passed, "COLT").all)) == (True, ["B jarnac COL > COLT"])


def test_offers_are_ranked_by_what_they_add_to_the_lead():
    playing, passed = (offers_in(typed(one).position, french()) for one in (DEALT, f"{DEALT} -"))
    assert ("OIE", "OLIVE", 25 - 9) in playing.plays["A"]
    assert ("OIE", "OLIVE", 25 + 9) in playing.threats
    assert (playing.steals, passed.steals, passed.threats) == ([], playing.threats, [])
    assert passed.steals[0].gain == max(offer.gain for offer in passed.steals)
