"""Rows that only release 1 stored are rewritten by the upgrade, since no other code reads them."""

import pytest
from django.urls import reverse

from games.models import Ruling, Scoresheet
from tests.day import WITH_A_VERB, Day
from tests.released.old_sites import run_step_of_the_upgrade
from tournaments.models import Job

pytestmark = pytest.mark.django_db


def test_a_ruling_is_kept_on_the_latest_sheet_of_each_game_and_its_copies_go():
    day = Day(4)
    for game in day.open_round():
        day.type_sheet(game, WITH_A_VERB)
        day.strike(game, "JOUERA")
        day.retype(game, WITH_A_VERB.replace("end: time", "end: complete"))
    current = list(Ruling.objects.all())
    replaced = list(Scoresheet.objects.filter(rulings=None))
    assert len(current) == len(replaced) == 2
    for sheet, ruling in zip(replaced, Ruling.objects.all(), strict=True):
        ruling.pk, ruling.sheet = None, sheet
        ruling.save()
    not_carried_over = replaced[0].rulings.create(kind="accept", side="B", word="TRACE")
    run_step_of_the_upgrade("delete_copied_rulings")
    assert list(Ruling.objects.all()) == [*current, not_carried_over]


def test_the_games_that_a_recheck_changed_are_still_listed(admin_client):
    day = Day(4)
    game, _other = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    Job.objects.create(tournament=day.fresh, kind="recheck", state="done", outcome={"changed": [game.id]})
    run_step_of_the_upgrade("list_changes_of_rechecks")
    page = admin_client.get(reverse("desk:referee", args=["open"]))
    assert [(one.id, sentences) for one, sentences in page.context["report"]] == [(game.id, [])]
