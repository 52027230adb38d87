"""A known person's name or contact changes everywhere only once an organiser has seen that it will."""

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.day import Day
from tests.pages.desk import asked, words
from tests.tournament_file.laptops import another_laptop, saved
from tournaments.models import Member, Person, Role, Staff

pytestmark = pytest.mark.django_db


def after(name, **settings):
    (before := Day(slug="before")).enter(name, club="Pau", licence="3330001")
    return Day(festival=before.fresh.festival, **settings)


def test_a_scorekeeper_cannot_rename_someone_from_free_play(desk):
    day = after("Michel Roy", format="free-play")
    page = desk.post("add_game", **{"game-first": "Michèle Roy"})
    assert "corrected in every tournament" in page.text
    user = User.objects.get()
    User.objects.update(is_superuser=False)
    Staff.objects.update_or_create(
        festival=day.fresh.festival, user=user, defaults={"role": Role.SCOREKEEPER}
    )
    again = desk.click(page, "corrected in every tournament")
    assert asked(again)
    assert "corrected in every tournament" not in again.text
    assert [one.name for one in Person.objects.all()] == ["Michel Roy"]


@pytest.mark.parametrize(("known", "twin"), [("Maëlle", "Gaëlle"), ("Michel", "Michèle")])
def test_a_relatives_name_typed_over_an_entrant_is_asked_about(desk, known, twin):
    after(f"{known} Petit").enter(f"{known} Petit")
    page = desk.click(desk.open("entrant", 1), "Save", given_name=twin)
    assert "in their other tournaments too" in asked(page)[0]
    desk.click(page, "is someone else")
    people = Member.objects.order_by("entrant_id").values_list("person__given_name", "person__licence")
    assert [*people] == [(known, "3330001"), (twin, "")]


def test_a_files_preview_shows_the_contact_that_it_would_replace(desk):
    with another_laptop():
        (away := Day(slug="away")).enter("Odile Marchais", email="new@example.org")
        data = saved(away, with_contacts=True)
    Day().enter("Odile Marchais", email="old@example.org")
    page = desk.client.post(
        reverse("desk:preview_tournament"), {"file": SimpleUploadedFile("a.jarnac", data)}
    )
    assert "E-mail · old@example.org → new@example.org" in words(page.text)
