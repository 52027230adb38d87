"""Seeded ends of tournaments, through the services alone: what the site calls decided stays so."""

import os
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from tests.messy import mishaps
from tests.messy.decisions import settle_what_is_in_the_way
from tests.messy.messy_day import MessyDay, unless_it_undoes_the_finals
from tests.messy.paper_prizes import PRIZES
from tests.messy.plan import Plan
from tests.messy.settling import check_that_nothing_left_matters, prizes_given
from tests.messy.sums import Sums
from tournaments.selectors.rounds import schedule

KINDS_IN_TURN = "place", "club", "best-game", "place", "club", "jarnacs", "nine-letter-words", "club"
ENDS_IN_A_BATCH = len(KINDS_IN_TURN)
BATCHES = range(-(-int(os.environ.get("JARNAC_MESSY_DAYS", "3")) // 3))
LEFT_BEHIND = [*mishaps.PHOTOS, mishaps.photo_of_other_totals, mishaps.rule_on_a_move, mishaps.withdraw]


def plan_for(seed, random):
    """Few prizes, so that much can be left unsettled. Each kind comes in turn, and at first alone."""
    kind = KINDS_IN_TURN[seed % len(KINDS_IN_TURN)]
    others = random.sample(PRIZES, random.choice([0, 1, 2]) if seed >= ENDS_IN_A_BATCH else 0)
    offered = {random.choice([prize for prize in PRIZES if prize.kind == kind]), *others}
    return Plan(
        size=8,
        rounds=random.choice([1, 2]),
        is_free_play=random.random() < 0.25,
        finalists=4 * (seed % 3 == 0),
        has_third_place=random.random() < 0.5,
        one_prize_each=random.random() < 0.5,
        cap=random.choice([60, 500]),
        share_followed_live=0.5,
        prizes=random.sample(sorted(offered), len(offered)),
    )


def leave_things_behind(messy):
    outdating = [*[mishaps.rule_on_a_word] * 4, mishaps.change_rules]
    for mishap in [*outdating, *[mishaps.unread_photo] * 3, *messy.random.sample(LEFT_BEHIND, 3)]:
        with unless_it_undoes_the_finals():
            mishap(messy)


def play_to_the_end(seed):
    random, met = Random(seed), Counter()
    messy = MessyDay(random, plan_for(seed, random))
    while not messy.is_played_out:
        messy.carry_on()
        state = messy.day.state
        if messy.is_played_out or (schedule.finals_come_next(state) and not state.missing):
            leave_things_behind(messy)
            assert not settle_what_is_in_the_way(messy, most=200)
            on_paper = Sums(messy)
            expected = [on_paper.prize_list.get(prize.name, ([], None)) for prize in messy.plan.prizes]
            assert [(sorted(names), value) for names, value in prizes_given(messy.day.state)] == expected
            met += check_that_nothing_left_matters(messy.day, seed)
    return met


@pytest.mark.long
@pytest.mark.django_db
@pytest.mark.parametrize("batch", BATCHES)
def test_settling_what_is_left_changes_neither_final_prizes_nor_qualifiers(batch):
    met = Counter()
    for seed in range(batch * ENDS_IN_A_BATCH, (batch + 1) * ENDS_IN_A_BATCH):
        print("Seed", seed)
        with transaction.atomic():
            met += play_to_the_end(seed)
            transaction.set_rollback(True)
    print(met)
    assert met["prizes", "a score that moved"]
    if not batch:
        kinds = {kind for _decided, kind in met}
        assert kinds >= {"finding", "outdated ruling", "photo", "live moves"}
        assert met["qualifiers", "a score that moved"]
