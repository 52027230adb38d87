"""The question about who someone is, in the previews of a tournament's file and of results."""

import pytest
from django.urls import reverse

from tests.browser.importing import confirm_import, paste_results, upload
from tests.browser.page_faults import faults_of
from tests.tournament_file.laptops import another_laptop, saved, with_odile
from tournaments.models import Person

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_files_preview_asks_about_a_doubt_and_applies_the_answer(at_desk):
    with another_laptop():
        data = saved(with_odile("away"))
    with_odile(name="Odile Marchai")
    at_desk.go(reverse("desk:add_tournament"))
    upload(at_desk, data, "away.jarnac")
    at_desk.press("Voir l’aperçu")
    at_desk.sees("Odile Marchai → Odile Marchais")
    assert not faults_of(at_desk.page)
    at_desk.page.get_by_label("Odile Marchais (Cognac)").select_option(index=1)
    at_desk.press("Ajouter le tournoi")
    odile = Person.objects.get(given_name="Odile", merged_into=None)
    assert (odile.name, odile.memberships.count()) == ("Odile Marchais", 2)


def test_the_preview_of_results_has_the_likelier_entrant_ready(at_desk):
    day = with_odile()
    paste_results(at_desk, "Ronde;Joueur 1;Joueur 2;Score\n1;Odile Marchai;Paul Open;300-250")
    at_desk.sees("presque le même nom")
    assert not faults_of(at_desk.page)
    confirm_import(at_desk)
    assert (len(day.state.entrants), len(day.state.games)) == (2, 1)
