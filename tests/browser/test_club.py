"""A club's first two nights, and a circuit, as their organiser runs them."""

from collections import Counter
from random import Random

import pytest

from tests.browser.desk import recount
from tests.browser.page_faults import faults_of
from tests.laptop import Laptop

pytestmark = [pytest.mark.browser, pytest.mark.long]
REGULARS = ["Odile Marchais", "Paul Roux", "Léa Blanc", "Yves Le Goff", "Anne Fabre"]
LONG = "Marie-Antoinette de la Rochefoucauld-Doudeauville"


def record(desk, *typed):
    desk.page.get_by_label("Qui a commencé").focus()
    with desk.page.expect_navigation():
        desk.page.keyboard.type("".join(f"{text}\n" for text in typed))


def test_the_second_night_reaches_its_pairings_in_three_clicks_and_one_for_each_person(at_desk, phone):
    desk = at_desk.go("/desk/new/")
    desk.fill("Date", "2025-09-05")
    desk.create_tournament("Rentrée", format="Jeu libre, sans rondes")
    record(desk, REGULARS[0], 312, REGULARS[1], 250)
    record(desk, REGULARS[2], 280, REGULARS[3], 291)
    record(desk, REGULARS[4], 300, LONG, 120)
    desk.tab("Réglages")
    desk.unfold("saison")
    desk.press("Commencer une saison")
    desk.fill("Nom de la saison", "Club")
    desk.press("Créer la saison")

    clicks = []
    desk.page.expose_function("count_click", lambda: clicks.append(1))
    desk.page.add_init_script("addEventListener('pointerdown', () => count_click())")
    desk.go("/desk/").press("Nouvelle soirée")
    for name in REGULARS:
        desk.page.get_by_label(name).check()
    desk.press("Lancer la soirée")
    desk.press("Apparier ceux qui attendent")
    assert (desk.open_tables(), len(clicks)) == (["1", "2"], 3 + len(REGULARS))

    winner, evening = desk.names(1)[0], desk.page.url
    phone.go("/s/club/").sees("Pas encore comptées")
    desk.type_totals(1, 400, 100)
    desk.type_totals(2, 250, 250)
    phone.go("/s/club/").press(winner)
    phone.sees("1/4")
    faults = faults_of(phone.page)
    for path in ("", "ratings/", "print/"):
        faults += faults_of(phone.go(f"/s/club/{path}").page)
    desk.page.set_viewport_size(phone.page.viewport_size)
    for path in (evening, "/desk/s/club/", "/desk/s/club/evening/"):
        faults += faults_of(desk.go(path).page)
    assert not faults, "\n".join(faults)


def written_elsewhere(laptop, events):
    """Play these events on another installation, in one process, and return their files."""
    calls = []
    for slug, games in events.items():
        rows = [("round", "first", "second", "first_score", "second_score"), *games]
        (laptop.folder / f"{slug}.csv").write_text(
            "\n".join(",".join(map(str, row)) for row in rows), "utf-8"
        )
        calls += [["create", slug, "--rounds=2"], ["import_results", slug, f"{slug}.csv", "--add-players"]]
        calls += [["export", slug, f"--output={slug}.jarnac"]]
    laptop.run(
        "shell", "-c", f"from django.core.management import call_command as c\nfor one in {calls!r}: c(*one)"
    )
    return [laptop.folder / f"{slug}.jarnac" for slug in events]


def test_five_events_from_three_installations_add_up_to_an_independent_sum(at_desk, tmp_path):
    random, files, expected = Random(5), [], Counter()
    people = [*REGULARS, "Marc Petit", "Zoé Lenoir", "Hugo Martin"]
    for number, slugs in enumerate([("open", "cup"), ("open", "may"), ("open",)]):
        events = {}
        for slug in slugs:
            field, games = random.sample(people, random.choice((4, 6, 8))), []
            for round_ in (1, 2):
                random.shuffle(field)
                games += [
                    (round_, *field[at : at + 2], *random.sample(range(100, 500), 2))
                    for at in range(0, len(field), 2)
                ]
            totals = recount([game[1:] for game in games])
            expected.update(
                {name: 1 + sum(other < own for other in totals.values()) for name, own in totals.items()}
            )
            events[slug] = games
        files += written_elsewhere(Laptop(tmp_path / str(number)), events)

    desk = at_desk.go("/desk/new-season/")
    desk.fill("Nom de la saison", "Circuit")
    desk.press("Créer la saison")
    for file in (*files, files[0]):
        desk.press("autre ordinateur")
        desk.page.locator("[type=file]").set_input_files(file)
        desk.press("aperçu")
        with desk.page.expect_navigation():
            desk.page.locator("form[action$='save/'] button").first.click()
    desk.go("/s/circuit/")
    assert len(desk.texts("thead .event")) == 5
    assert (
        dict(zip(desk.texts("tbody .who"), map(int, desk.texts("tbody td:nth-child(3)")), strict=True))
        == expected
    )
