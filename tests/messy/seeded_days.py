"""The plan and the steps of each seeded messy day."""

import os

from tests.messy import mishaps
from tests.messy.decisions import settle_what_is_in_the_way
from tests.messy.messy_day import MessyDay
from tests.messy.paper_prizes import PRIZES
from tests.messy.plan import Plan

SEEDS = range(int(os.environ.get("JARNAC_MESSY_DAYS", "3")))
MISHAPS_IN_A_ROW = 2


def plan_for(seed, random):
    """A Swiss of individuals, one of teams, and free play, in turn. Later seeds vary the rest."""
    plan = Plan(
        size=random.choice([6, 7]),
        has_teams=seed % 3 == 1,
        is_free_play=seed % 3 == 2,
        finalists=0 if seed % 3 == 2 else 4,
        one_prize_each=seed % 2 == 1,
    )
    if seed >= 3:
        plan.finalists, plan.has_third_place = random.choice([0, 4, 4]), random.random() < 0.8
        plan.has_teams |= plan.is_free_play and random.random() < 0.3
        plan.prizes = random.sample(PRIZES, random.randint(3, len(PRIZES)))
    return plan


def steps_of(messy, deck):
    """The day's steps, to its final prizes and a little beyond. Mishaps are dealt from the `deck`."""

    def settle_a_few(messy):
        nonlocal is_open
        is_open = settle_what_is_in_the_way(messy, most=8)

    while not messy.is_played_out:
        yield MessyDay.carry_on
        yield from deck(MISHAPS_IN_A_ROW)
    for latecomer in (mishaps.photo_of_other_totals, mishaps.photo_of_the_same_totals):
        while not messy.is_played_out:
            yield MessyDay.carry_on
        yield latecomer
        is_open = True
        for _turn in range(25):
            if is_open:
                yield settle_a_few
