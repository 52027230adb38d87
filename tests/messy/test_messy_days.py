"""Seeded messy days. After each step, every result, rank and prize shown must agree with the paper."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.messy import mishaps, shown_games, shown_prizes, shown_ranks
from tests.messy.messy_day import MessyDay, unless_it_undoes_the_finals
from tests.messy.reading import Site
from tests.messy.seeded_days import SEEDS, plan_for, steps_of
from tests.messy.settling import check_that_nothing_left_matters
from tests.messy.sums import Sums
from tests.tallies import stale_tallies
from tournaments.selectors.evidence.live import is_a_final_on_stage
from tournaments.services.setup import staff
from tournaments.services.writing import Actor
from tournaments.stage.selectors.projectors import Subject
from tournaments.stage.services import screens


class Watcher:
    """Holds the site to the paper. An entrant's or a game's own pages are read when its paper changes."""

    def __init__(self, desk, messy):
        self.desk, self.messy, self.seen, self.met = desk, messy, [], Counter()
        self.token = staff.create_token(Actor(User.objects.get()), messy.day.tournament.festival, "test")
        self.phone = Client()

    def check(self, seed):
        site, sums = Site(self.desk, self.phone, self.token), Sums(self.messy)
        is_final = not site.api("open/")
        assert sums.is_played_out or not is_final
        assert not (is_final and (None, None) in self.messy.photos.values())
        changed = [game for game in sums.games if game not in self.seen or is_final]
        self.seen = deepcopy(sums.games)

        assert stale_tallies(self.messy.day.fresh) == []
        shown_ranks.check_standings(site, sums)
        shown_ranks.check_the_projected_ranking(site, sums)
        shown_ranks.check_clubs_and_juniors(site, sums)
        shown_ranks.check_cards(site, sums, {name for game in changed for name in game.sides})
        shown_ranks.check_the_season(site, sums)
        shown_games.check_exported_games(site, sums)
        shown_games.check_listed_games(site, sums)
        shown_games.check_pages_of(site, changed)
        shown_games.check_the_queue(site, sums)
        shown_prizes.check_records(site, sums)
        shown_prizes.check_prizes(site, sums, is_final)
        if is_final:
            shown_prizes.check_the_ceremony(site, sums)
            if not is_a_final_on_stage(self.messy.day.state):
                shown_prizes.check_the_podium(site, sums)
        self.met += check_that_nothing_left_matters(self.messy.day, seed)
        return is_final


@pytest.mark.long
@pytest.mark.django_db
@pytest.mark.parametrize("seed", SEEDS)
def test_every_page_agrees_with_the_paper_after_each_mishap(desk, seed):
    random = Random(seed)
    messy = MessyDay(random, plan_for(seed, random))
    day, watcher = messy.day, Watcher(desk, messy)
    messy.plan.start_a_season(day)
    for projector, subject in ((2, Subject.STANDINGS), (3, Subject.PAIRINGS)):
        day.do(screens.choose_subject, projector, subject, is_pinned=True)
    messy.carry_on()

    def deck(count):
        """As many mishaps as it takes for `count` of them to change something."""
        for mishap in random.sample(mishaps.MISHAPS, len(mishaps.MISHAPS)):
            revision = day.fresh.revision
            yield mishap
            if not (count := count - (day.fresh.revision != revision)):
                return

    for step in steps_of(messy, deck):
        revision = day.fresh.revision
        with unless_it_undoes_the_finals():
            step(messy)
        if day.fresh.revision != revision:
            print(step.__name__)
            is_final = watcher.check(seed)
    assert is_final
    assert watcher.met["prizes", "photo"], "The final prizes were never tried with something left to settle"
