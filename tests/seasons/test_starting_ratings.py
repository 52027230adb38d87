"""Importing a list of ratings, and reading it back."""

import io
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils import translation

from seasons.selectors.starting import list_in_force
from seasons.services import starting_ratings
from tests.day import command, refused
from tests.pages.desk import alerts, words
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import LogEntry, Person, Role, Staff
from tournaments.services.people import directory, privacy
from tournaments.services.setup import staff
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
HEADER = "Joueur;Club;Cote\n"
FIRST = "Carla Caron;Royan;1700\nOdile Marchais;Jarnac;1600\nPaul Roy;Pau;1400"
PAGE = "/desk/s/club/ratings/"


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def load(club, tmp_path):
    def run(rows, *options, header=HEADER):
        (file := tmp_path / "list.csv").write_text(header + rows, encoding="utf-8")
        call_command(
            "import_ratings", "club", str(file), *options, stdout=(said := io.StringIO()), stderr=said
        )
        return said.getvalue()

    return run


def in_force(club):
    return [f"{one.person} {one.rating}" for one in list_in_force(club.season).values()]


def stored(club):
    return [list(rows.values()) for rows in (Person.objects, club.season.starting_ratings, LogEntry.objects)]


def preview(desk, rows):
    return desk.click(desk.client.get(PAGE), "Preview", text=HEADER + rows)


def test_a_person_on_two_rows_is_refused_by_both_numbers(club):
    with pytest.raises(CommandError, match="Rows 2 and 4 are both Odile Vernier"):
        command("import_ratings", "club", Path(__file__).parents[1] / "cases/reports/rated-twice.csv")
    assert not Person.objects.exists()


@pytest.mark.parametrize(
    "again",
    ["Carla Caron;Royan;1700", "CARON Carla;Royan JC;1500", "carla caron;;1500", "Carla Caron;Royan;NC"],
)
@pytest.mark.parametrize("is_known", [False, True])
def test_a_repeat_is_refused_however_it_is_written(club, load, again, is_known):
    if is_known:
        load(FIRST)
    before = stored(club)
    with pytest.raises(CommandError, match="Rows 2 and 5 are both Carla Caron"):
        load(f"{FIRST}\n{again}")
    assert stored(club) == before


def test_two_spellings_that_were_merged_are_one_person_twice(club, load):
    rows = "Carla Caron;Royan;1700\nCarla Dubois;Pau;1500"
    load(rows)
    directory.merge_people(COMMAND, club.festival, person("Carla Caron"), person("Carla Dubois"))
    with pytest.raises(CommandError, match="Rows 2 and 3"):
        load(rows)


@pytest.mark.parametrize(
    ("column", "one", "other"),
    [("Club", "Royan", "Pau"), ("Licence", "2210001", "5530417"), ("Année de naissance", 1950, 1982)],
)
def test_namesakes_with_other_details_are_two(club, load, column, one, other):
    rows, header = f"Jean Roy;{one};1700\nJean Roy;{other};1300", f"Joueur;{column};Cote\n"
    load(rows, header=header)
    before = stored(club)
    assert "Nothing differs" in load(rows, header=header)
    assert (len(in_force(club)), stored(club)) == (2, before)


def test_a_list_with_no_row_to_take_leaves_the_last(club, load):
    load(FIRST)
    with refused("bad-file", "no rating"):
        club.do(starting_ratings.import_list, [NewEntrant((NewPlayer("Exempt", rating=1000),))])
    assert len(in_force(club)) == 3


def test_the_command_names_each_difference_and_each_doubt(club, load):
    load(FIRST)
    rows, before = "Carla Caron;Royan JC;1710\nOdile Marchais;Cognac;1650", stored(club)
    trial = load(rows, "--dry-run")
    assert stored(club) == before
    for said in (trial, load(rows)):
        assert "Odile Marchais (Cognac) counts as a new person, but may be Odile Marchais (Jarnac)" in said
        assert "With another starting rating: Carla Caron (Royan) 1700 → 1710." in said
        assert "No longer with a starting rating: Odile Marchais (Jarnac) 1600, Paul Roy (Pau) 1400." in said
    assert in_force(club) == ["Carla Caron (Royan JC) 1710", "Odile Marchais (Cognac) 1650"]


def test_a_doubt_that_made_a_new_person_makes_no_other_the_next_time(club, load):
    load("Jean Roy;Royan;1700\nJean Roy;Pau;1300")
    assert "counts as a new person" in load("Jean Roy;;1500")
    before = stored(club)
    assert load("Jean Roy;;1500").strip() == "Starting ratings: 1. Nothing differs from the list in force."
    assert stored(club) == before


def test_the_preview_shows_every_difference_and_remembers_its_answer(club, load, desk):
    load(FIRST)
    rows, before = "Carla Carron;Royan;1720\nOdile Marchais;Jarnac;1600\nEva Neuve;Pau;1200", stored(club)
    shown = words((page := preview(desk, rows)).text)
    assert "Carla Carron (Royan) may be Carla Caron (Royan)" in shown
    assert "They would lose their starting rating Name Club Rating Paul Roy Pau 1400" in shown
    assert "2 Carla Caron Royan 1700 1720 4 Eva Neuve Someone new Pau – 1200" in shown
    assert stored(club) == before
    assert "Eva Neuve Pau 1200" in words(desk.click(page, "Import").text)
    assert in_force(club) == [
        "Carla Caron (Royan) 1720",
        "Odile Marchais (Jarnac) 1600",
        "Eva Neuve (Pau) 1200",
    ]
    again = words(preview(desk, rows).text)
    assert ("Nothing differs" in again, "Who are these people?" in again) == (True, False)


def test_an_answer_that_costs_someone_their_rating_is_shown_first(club, load, desk):
    load(FIRST)
    page = desk.click(preview(desk, FIRST.replace("Caron", "Carron")), "Import", who="2.0 new")
    assert "Nothing is saved yet" in alerts(page)[0]
    assert "lose their starting rating Name Club Rating Carla Caron Royan 1700" in words(page.text)
    assert in_force(club)[0] == "Carla Caron (Royan) 1700"
    desk.click(page, "Import")
    assert in_force(club)[0] == "Carla Carron (Royan) 1700"


def test_an_old_preview_drops_no_rating_that_came_since(club, load, desk):
    page = preview(desk, "Eva Neuve;Pau;1200")
    load(FIRST)
    assert alerts(desk.click(page, "Import"))
    assert len(in_force(club)) == 3


def test_two_rows_cannot_be_answered_as_one_person(club, load, desk):
    load(FIRST)
    page = preview(desk, "Carla Carron;Royan;1500\nCarla Caron;Lille;1600")
    assert "Rows 2 and 3 are both" in alerts(page)[0]
    page = desk.click(page, "Read again", who=[f"2.0 keep:{person('Carla Caron')}", "3.0 new"])
    desk.click(page, "Import")
    assert sorted(in_force(club)) == ["Carla Caron (Lille) 1600", "Carla Caron (Royan) 1500"]


@pytest.fixture
def awkward_list(club, load):
    """It has namesakes whom nothing tells apart, a merged double, a formula and someone anonymous."""
    rows = [
        *(
            "Jean;Roy;Pau;;;1700",
            "Jean;Roy;Lille;;;1300",
            "Jean;Roy;Nice;;;1250",
            "Noël;Le Goff;;016_7100231;1958;1500",
        ),
        *(";Di;=1+1;;;900", "Eva;Neuve;;;;1200", "Eva;Ancienne;;;;1100", "Rita;Partie;;;;1000"),
    ]
    load("\n".join(rows), header="Prénom;Nom;Club;Licence;Année de naissance;Cote\n")
    Person.objects.filter(club="Lille").update(club="Pau")
    Person.objects.filter(club="Nice").update(club="")
    directory.merge_people(COMMAND, club.festival, person("Eva Neuve"), person("Eva Ancienne"))
    privacy.anonymise(COMMAND, club.festival, person("Rita Partie"))


@pytest.mark.usefixtures("awkward_list")
@pytest.mark.parametrize("kind", ["csv", "xlsx", "command"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_export_imports_again_with_no_change_and_no_question(club, desk, tmp_path, kind, language):
    before, file = stored(club), tmp_path / "list"
    if kind == "command":
        command("export_season", "club", "starting-ratings", "--output", file)
    else:
        with translation.override(language):
            desk.client.cookies["django_language"] = language
            file.write_bytes(desk.client.get(f"{PAGE}export.{kind}").content)
    desk.client.cookies["django_language"] = "en"
    with file.open("rb") as sent:
        page = desk.click(desk.client.get(PAGE), "Preview", file=sent)
    assert "Starting ratings: 6. Nothing differs" in words(page.text)
    assert "Who are these people?" not in page.text
    desk.click(page, "Import")
    assert stored(club) == before


@pytest.mark.usefixtures("awkward_list")
def test_the_api_takes_back_what_it_gives_and_says_what_it_does(club, client):
    user = User.objects.create_user("script")
    Staff.objects.create(user=user, festival=club.festival, role=Role.ORGANISER)
    headers = {"Authorization": f"Bearer {staff.create_token(Actor(user), club.festival, 'script')}"}
    address, before = "/api/v1/seasons/club/starting-ratings/", stored(club)

    def put(ratings):
        return client.put(address, {"ratings": ratings}, content_type="application/json", headers=headers)

    listed = client.get(address, headers=headers).json()["ratings"]
    assert put(listed).json() == {"count": 6, "added": 0, "changed": 0, "removed": 0, "remarks": []}
    assert "Rows 1 and 7 are both Di" in put([*listed, listed[0]]).text
    assert stored(club) == before
    assert put(listed[1:]).json()["remarks"] == ["No longer with a starting rating: Di (=1+1) 900."]


def test_what_a_list_corrected_is_put_back_whole_and_once(club, load, desk):
    load(FIRST)
    carla = person("Carla Caron")
    for name, town in (("Carla Carron", "Royan"), ("Carla Karon", "Royan JC")):
        rows = FIRST.replace("Carla Caron;Royan", f"{name};{town}")
        desk.click(preview(desk, rows), "Import", who=f"2.0 {Takes.EVERYTHING}:{carla}")
    page = desk.client.get(f"/desk/f/{club.season.festival.slug}/people/{carla}/")
    assert "Carla Carron → Carla Karon" in words(page.text)
    for _click in range(2):
        after = desk.click(page, "Put it back")
        assert in_force(club)[0] == "Carla Carron (Royan) 1700"
    assert "Put it back" not in desk.click(after, "Put it back").text
    assert in_force(club)[0] == "Carla Caron (Royan) 1700"


@pytest.mark.parametrize("header", ["", "Joueur;Club;Niveau actuel du joueur\n"])
def test_a_list_that_is_not_read_is_refused_with_an_example(load, header):
    with pytest.raises(CommandError, match="For example, under the header"):
        load(FIRST, header=header)


def test_partners_who_share_an_entrant_number_each_have_their_rating(club, load):
    load("Carla Caron;1700;1;Les Mots\nPaul Roy;1400;1;Les Mots", header="name;rating;number;team\n")
    assert in_force(club) == ["Carla Caron 1700", "Paul Roy 1400"]
