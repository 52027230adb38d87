"""A scene that is copied in cannot be told from one that is built."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone

from tests.built_once import begin_test, built_once
from tests.day import WITH_A_VERB, Day
from tests.site.rows import every_row
from tournaments.models import Entrant, LogEntry
from tournaments.services.entrants import entering
from tournaments.services.setup import tournaments

pytestmark = pytest.mark.django_db


@pytest.fixture
def scene():
    def build(size):
        build.runs += 1
        day = Day(size)
        day.do(entering.remove_entrant, day.enter("Odile Marchais"))
        day.type_sheet(day.open_round()[0], WITH_A_VERB)
        return day

    build.runs = 0
    return built_once(build)


def as_another_test(action):
    with transaction.atomic():
        begin_test()
        outcome = action()
        transaction.set_rollback(True)
    return outcome


def test_a_copy_has_the_same_rows_and_is_built_once_for_each_set_of_arguments(scene):
    def rows(size):
        scene(size)
        renewed = {"uid", "created_at"}
        return [row | dict.fromkeys(renewed & set(row)) for table in every_row().values() for row in table]

    built, copied, larger = (as_another_test(partial(rows, size)) for size in (4, 4, 6))
    assert (copied, scene.__wrapped__.runs) == (built, 2)
    assert len(larger) > len(built)


def test_a_copy_has_revisions_and_lasting_ids_of_its_own(scene):
    def tokens():
        day = scene(4)
        assert day.tournament.uid == day.fresh.uid
        return {day.fresh.uid, day.fresh.revision}

    assert len(as_another_test(tokens) | as_another_test(tokens) | as_another_test(tokens)) == 6


def test_a_copy_is_as_recent_as_its_test_and_uses_no_id_again(scene, monkeypatch):
    built_at = as_another_test(lambda: scene(4) and LogEntry.objects.latest("pk").created_at)
    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(hours=1))
    begin_test()
    day, removed = scene(4), Entrant.objects.latest("pk").pk + 1
    assert LogEntry.objects.latest("pk").created_at > built_at + timedelta(hours=1)
    assert Entrant.objects.get(number=day.enter("Paul Roux")).pk > removed


def test_a_second_scene_of_one_test_is_built_anew(scene):
    first = scene(4)
    first.do(tournaments.delete_tournament)
    assert (scene(4).tournament.pk > first.tournament.pk, scene.__wrapped__.runs) == (True, 2)
