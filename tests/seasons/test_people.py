"""A season's people, as they are merged, parted, anonymised and brought back."""

import pytest
from django.urls import reverse

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.built_once import built_once
from tests.day import Day, refused
from tests.pages.desk import alerts, words
from tests.seasons.club import Club, person
from tests.tournament_file.laptops import add, another_laptop, saved
from tournaments.models import Person
from tournaments.services.entrants import merging
from tournaments.services.people import directory, parting, privacy
from tournaments.services.rounds import free_play
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
YVES, MISSPELT = "Yves Marchand", "Yves Marchant"


@pytest.fixture
@built_once
def club():
    club = Club()
    club.first = club.event((YVES, "Bo", 300, 200))
    club.event((MISSPELT, "Bo", 300, 200))
    club.yves, club.double = person(YVES), person(MISSPELT)
    return club


def merge(club):
    directory.merge_people(COMMAND, club.festival, club.yves, club.double)


def test_the_season_tells_of_a_double_and_old_addresses_lead_to_the_one_kept(club, desk):
    assert "in this season twice" in desk.client.get("/desk/s/club/").text
    assert 'href="/desk/s/club/"' in desk.client.get("/desk/f/home/people/").text
    merge(club)
    assert "in this season twice" not in desk.client.get("/desk/s/club/").text
    for path in (f"/s/club/people/{club.double}/", f"/desk/f/home/people/{club.double}/"):
        assert f"<h1>{YVES}</h1>" in desk.client.get(path, follow=True).text
    assert desk.client.get(f"/s/club/people/{10**30}/").status_code == 404


@pytest.mark.parametrize("entry", ["e1", "e2"])
def test_parting_by_either_entry_undoes_the_merge_and_loses_no_shared_detail(club, entry):
    Person.objects.filter(pk__in=[club.yves, club.double]).update(phone="05 45")
    Person.objects.filter(pk=club.double).update(club="Pau", licence="77")
    before = club.table(), list(Person.objects.order_by("pk").values())
    merge(club)
    member = Person.objects.get(pk=club.yves).memberships.get(entrant__tournament__slug=entry)
    parting.part_person(COMMAND, club.festival, club.yves, member.pk)
    assert (club.table(), list(Person.objects.order_by("pk").values())) == before


def test_a_refused_merge_in_free_play_says_what_to_do():
    day = Day(3, format="free-play", finalists=2)
    day.record(1, 2, 300, 200)
    with refused("both-played", "in game 1. Remove that game first"):
        day.do(merging.merge, 1, 2)
    day.record(2, 3, 300, 100)
    day.do(free_play.set_ended)
    day.open_round()
    with refused("finals-begun", "A is a finalist. Merge the two from that entrant’s page"):
        day.do(merging.merge, 3, 1)


def test_a_name_that_came_back_is_erased_into_the_same_anonymous_person(club, desk):
    address = f"/desk/f/home/people/{club.yves}/"
    old_tab = desk.client.get(address)
    privacy.anonymise(COMMAND, club.festival, club.yves)
    assert "stays so" in alerts(desk.click(old_tab, "Merge", other=club.double))[0]
    desk.click(desk.client.get(address), "Merge, and erase that name too", other=club.double)
    assert club.table() == [f"1 Anonymous {club.yves} 4 2", "2 Bo 2 2"]
    assert {*Person.objects.values_list("name", flat=True)} == {f"Anonymous {club.yves}", "Bo"}


@pytest.mark.django_db(transaction=True)
def test_a_restore_anonymises_again_and_says_so(club, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    write_backup(before := tmp_path / "before.sqlite3")
    privacy.anonymise(COMMAND, club.festival, club.yves)
    write_backup(after := tmp_path / "after.sqlite3")
    assert "applied again" not in restore(after, overwrite=True).warning
    assert "applied again. Anonymised" in restore(before, overwrite=True).warning
    assert not Person.objects.filter(name=YVES).exists()


def test_a_corrected_file_says_what_it_corrects():
    with another_laptop():
        day = Day(2, planned_rounds=1).play()
        first = saved(day)
        day.correct(day.tables()[0], 111, 222)
        corrected = saved(day)
    assert not add(first).corrections
    [correction] = add(corrected, dry_run=True).corrections
    assert "111–222 in the file" in words(correction)


@pytest.mark.django_db(transaction=True)
def test_a_backup_with_no_account_is_not_said_to_bring_any(client, django_user_model, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    write_backup(backup := tmp_path / "empty.sqlite3")
    client.force_login(django_user_model.objects.create_superuser("owner"))
    with backup.open("rb") as file:
        page = client.post(reverse("restore_backup"), {"file": file}, follow=True)
    assert ("The backup is restored" in page.text, "accounts and passwords" in page.text) == (True, False)


def test_a_category_is_one_however_each_event_spelt_it(club, client):
    club.first.enter("Cy", category="Senior")
    club.first.record("Cy", "Bo", 300, 200)
    (other := club.event()).enter("Di", category="Séniors")
    other.record("Di", "Bo", 300, 200)
    page = client.get("/s/club/?category=Senior")
    assert ({line.name for line in page.context["lines"]}, len(page.context["categories"])) == (
        {"Cy", "Di"},
        1,
    )
