"""People across tournaments: recognising them, their history, merging, parting and anonymising."""

from dataclasses import replace

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from games.engine import read_sheet
from games.models import Ruling
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, exported, refused
from tests.pages.desk import asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, LogEntry, Person, Role, Staff, Submission
from tournaments.selectors.entrants import entries
from tournaments.selectors.people.known import KnownPeople, people_of
from tournaments.selectors.ranks import standings
from tournaments.selectors.state import State
from tournaments.services.entrants import applications, editing, entering, merging
from tournaments.services.hall import notices
from tournaments.services.people import directory, parting, privacy
from tournaments.services.results import rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import copies, entry_settings, tournaments
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
ODILE = {"club": "Jarnac", "licence": "2210457", "birth_year": 1950, "email": "odile@example.org"}


def person(day, number=1, place=0):
    return Person.objects.get(pk=day.state.entrants[number].players[place].id)


@built_once
def last_year(name="Odile Marchais", **details):
    day = Day(slug="last-year")
    day.enter(name, **details)
    return day


def team(day, *names, **details):
    return day.do(
        entering.enter_entrant, NewEntrant(tuple(NewPlayer(name, **details) for name in names))
    ).number


def edit(day, number, *players):
    day.do(editing.edit_entrant, number, NewEntrant(players))


@pytest.mark.parametrize(
    ("name", "details", "is_her"),
    [
        ("MARCHAIS Odile", {}, True),
        ("Odile Marchais", {"club": "JARNAC", "email": "new@example.org"}, True),
        ("Odile Marchais", {"club": "Saintes", "email": "odile@example.org"}, True),
        ("Odile Lenoir", {"licence": "02 210 457", "club": "Saintes"}, False),
        ("Odile Lenoir", ODILE | {"licence": "02 210 457"}, True),
        ("Pierre Marchais", {"licence": "2210457"}, False),
        ("Lucien Fabre", {"licence": "2210457"}, False),
        ("Odile Marchais", {"club": "Jarnac", "birth_year": 1984}, False),
        ("Odile Marchais", {"club": "Jarnac", "licence": "1"}, False),
        ("Odile Marchais", {"club": "Saintes"}, False),
    ],
)
def test_with_nobody_to_ask_only_someone_who_is_surely_known_is_taken_for_them(name, details, is_her):
    known, day = last_year(**ODILE), Day()
    day.enter(name, **details)
    assert (person(day) == person(known)) is is_her
    assert (known.state.entrants[1].name, known.state.entrants[1].club) == ("Odile Marchais", "Jarnac")
    assert (person(known).licence, person(known).email) == (ODILE["licence"], ODILE["email"])


@pytest.mark.parametrize(("answer", "is_her"), [("Yes, go on", True), ("is someone else", False)])
def test_a_doubt_is_asked_once_and_remembered(desk, answer, is_her):
    known, day = last_year(club="Jarnac"), Day()
    page = desk.post("enter_player", name="Odile Marchai", club="Jarnac")
    assert asked(page) == [
        "Odile Marchai (Jarnac) may be Odile Marchais (Jarnac): nearly the same name, same club. "
        "Name · Odile Marchais → Odile Marchai. "
        "The entry will be that of Odile Marchais (Jarnac), whose details stay as they are."
    ]
    assert not asked(desk.click(page, answer))
    meant = person(day)
    assert (meant == person(known)) is is_her
    assert list(KnownPeople(Person.objects.filter(merged_into=None)).possible_doubles()) == []
    day.do(entering.remove_entrant, 1)
    desk.press("enter_player", name="Odile Marchai", club="Jarnac")
    assert person(day) == meant


def test_each_doubt_of_a_team_gets_its_own_answer(desk):
    known, day = last_year(club="Jarnac"), Day()
    known.enter("Lucien Fabre", club="Cognac")
    page = desk.post("enter_team", name="Odile Marchais", club="Pau", name1="Lucien Fabre", club1="Pau")
    page = desk.click(page, "Odile Marchais is someone else")
    assert len(asked(page)) == 1
    desk.agree(page)
    assert (person(day) == person(known), person(day, place=1) == person(known, 2)) == (False, True)


def test_a_suggestion_brings_the_persons_club_and_rating(desk):
    known, day = last_year(club="Jarnac", rating=1820), Day()
    assert '<option value="Odile Marchais (Jarnac)">' in desk.open("players").text
    page = desk.press("enter_player", name="Odile Marchais (Jarnac)")
    entrant = day.state.entrants[1]
    assert (entrant.name, entrant.club, entrant.rating, person(day)) == (
        "Odile Marchais",
        "Jarnac",
        1820,
        person(known),
    )
    assert "<option" not in page.text


def test_lists_sort_by_surname_and_a_wrong_split_is_corrected(desk, client):
    day = Day()
    for name in ("Anne Roux", "BLANC Zoé", "Gabriel García Márquez", "Luc Lenoir"):
        day.enter(name)
    assert [one.number for one in day.state.active] == [2, 4, 3, 1]
    desk.click(desk.open("entrant", 3), "Save", given_name="Gabriel", surname="García Márquez")
    listed = words(client.get("/t/open/").text)
    assert "Zoé BLANC Gabriel García Márquez Luc Lenoir Anne Roux" in listed


def test_a_closed_tournament_keeps_the_club_category_and_rating_of_its_day():
    known, day = last_year("Odile Marchait", club="Pau", category="Senior", rating=1500), Day()
    known.do(tournaments.set_closed, True)
    day.enter("Odile Marchait")
    edit(day, 1, NewPlayer("Odile Marchais", "Dax", "Vermeil", 1700, email="odile@example.org"))
    (row,) = exported("last-year", "players")
    assert [*row.values()][:4] == ["Odile Marchais", "Pau", "Senior", "1500"]
    assert "example.org" not in str([*LogEntry.objects.values()])


def test_another_name_asks_whether_it_holds_in_the_other_tournaments(desk, client):
    known, day = last_year("Marie Dupont", email="marie@example.org"), Day()
    team(day, "Marie Dupont", "Luc Blanc")
    page = desk.click(desk.open("entrant", 1), "Save", given_name="Marc")
    assert "other tournaments too: Last-Year" in asked(page)[0]
    desk.click(page, "someone else")
    assert (day.state.entrants[1].name, person(day).email) == ("Marc Dupont & Luc Blanc", "")
    assert known.state.entrants[1].name == "Marie Dupont"


def test_a_correction_reaches_the_pages_of_other_festivals(client):
    known, day = last_year("Odile Marchay"), Day()
    day.enter("Odile Marchay")
    assert "Marchay" in client.get("/t/last-year/").text
    directory.edit_person(COMMAND, day.fresh.festival, person(known).pk, NewPlayer("Odile Marchais"))
    assert "Marchais" in client.get("/t/last-year/").text


def test_a_substitute_plays_from_a_round_and_the_earlier_ones_keep_their_names(desk):
    day = Day(planned_rounds=3)
    team(day, "Marie Dupont", "Luc Blanc", club="Pau", category="Senior")
    team(day, "Anne Roux", "Paul Vert")
    day.play()
    leaver, before = person(day).pk, day.totals()
    typed = {"leaver": leaver, "from_round": 2, "name": "Marc Dupont", "club": "Dax"}
    desk.press("substitute", 1, **{f"substitute-{name}": value for name, value in typed.items()})
    entrant = day.state.entrants[1]
    assert (day.totals(), entrant.club, entrant.category) == (before, "Pau", "Senior")
    day.play()
    for number, sat, other in ((1, "Marie", "Marc"), (2, "Marc", "Marie")):
        pages = [
            desk.client.get(f"/t/open/pairings/?round={number}").text,
            desk.client.get(f"/t/open/pairings/?round={number}&by=name").text,
            desk.client.get(f"/t/open/games/{day.tables(number)[0].id}/").text,
            desk.open("round", number).text,
            str(exported("open", "results")[number - 1]),
            str(
                [
                    line
                    for _entry, _author, line in desk.open("log", round=number, subject="result").context[
                        "lines"
                    ]
                ]
            ),
        ]
        assert [(f"{sat} Dupont" in page, f"{other} Dupont" in page) for page in pages] == [(True, False)] * 6
    day.do(editing.substitute, 1, person(day).pk, NewPlayer("Marie Dupont"), 2)
    assert (day.state.entrants[1].players[0].id, day.state.entrants[1].substitutions) == (leaver, [])


def test_a_substitute_is_nobody_who_is_playing_nor_from_a_round_far_off():
    day = Day(2).play()
    for name, from_round, cause in (("B", 2, "already playing"), ("Z", 3, "from 1 to 2")):
        with refused("invalid", cause):
            day.do(editing.substitute, 1, person(day).pk, NewPlayer(name), from_round)


def test_a_team_has_two_players_and_keeps_its_category(desk):
    day = Day()
    day.enter("Odile", category="Vermeil")
    edit(day, 1, NewPlayer("Odile", category="Vermeil"), NewPlayer("Lucien"))
    assert day.state.entrants[1].category == "Vermeil"
    with refused("invalid", "at least two"):
        day.do(applications.enter_or_queue, NewEntrant((NewPlayer("Zoé"),), "Les Seuls"))
    assert desk.post("enter_team", name="Zoé").context["form"].errors.keys() == {"name1"}


def test_two_people_are_merged_and_parted_as_they_were():
    known, day = last_year(club="Pau"), Day()
    day.enter("Odile Marchay", club="Dax", email="odile@example.org")
    kept, double, festival = person(known), person(day), day.fresh.festival
    everyone = people_of(festival.organisation.festivals.all())
    assert list(KnownPeople(everyone).possible_doubles()) == [(kept, double)]
    directory.merge_people(COMMAND, festival, kept.pk, double.pk)
    entrant = day.state.entrants[1]
    assert (entrant.name, entrant.club, person(known).email) == ("Odile Marchais", "Dax", "odile@example.org")
    parting.part_person(COMMAND, festival, kept.pk, kept.memberships.latest("pk").pk)
    assert (person(day), day.state.entrants[1].name, person(known).email) == (double, "Odile Marchay", "")
    assert list(KnownPeople(everyone).possible_doubles()) == []


def test_namesakes_taken_for_one_are_parted_and_two_of_one_tournament_are_not_merged():
    known, day = last_year(email="odile@example.org"), Day(1)
    day.enter("Odile Marchais")
    kept, festival = person(known), day.fresh.festival
    with refused("both-played"):
        directory.merge_people(COMMAND, festival, kept.pk, person(day).pk)
    other = parting.part_person(COMMAND, festival, kept.pk, kept.memberships.latest("pk").pk)
    assert (person(day, 2), other.email, [*person(known).festivals.all()]) == (
        other,
        "",
        [known.fresh.festival],
    )


def test_an_organiser_knows_only_the_people_of_their_own_festivals():
    known, day = last_year(**ODILE), Day()
    guest = User.objects.create_user("guest")
    Staff.objects.create(user=guest, festival=day.fresh.festival, role=Role.ORGANISER)
    day.actor = Actor(guest)
    day.enter("Odile Marchais", licence="2210457")
    assert (person(day) != person(known), person(day).email) == (True, "")
    with refused("not-found"):
        privacy.anonymise(day.actor, day.fresh.festival, person(known).pk)


def test_another_clubs_people_stay_apart_and_go_with_its_last_festival():
    known, day = last_year(), Day(is_for_another_club=True)
    day.enter("Odile Marchais")
    assert person(day) != person(known)
    day.do(tournaments.delete_tournament)
    assert list(Person.objects.all()) == [person(known)]


def test_a_rehearsal_holds_no_contact_and_renames_nobody():
    known = last_year(**ODILE)
    rehearsal = known.do(copies.rehearse)
    (stand_in,) = entries.as_new_entrants(rehearsal)[0].players
    editing.edit_entrant(COMMAND, rehearsal, 1, NewEntrant((replace(stand_in, name="Odile Test"),)))
    assert (stand_in.email, stand_in.licence, known.state.entrants[1].name) == ("", "", "Odile Marchais")


def test_a_copy_of_an_unlisted_festival_is_unlisted_and_takes_the_new_year():
    day = Day(2, name="Open 2026")
    Day(slug="pairs", name="Pairs 2026", festival=day.fresh.festival)
    tournaments.change_festival(COMMAND, day.fresh.festival, name="Festival 2026", listed=False)
    copy = copies.copy_festival(COMMAND, day.fresh.festival, "Festival 2027", with_players=True)
    assert (copy.listed, [one.name for one in copy.tournaments.all()]) == (False, ["Open 2027", "Pairs 2027"])
    assert State(copy.tournaments.first()).entrants[1].players[0].id == person(day).pk


def everything_stored():
    return str([[*model.objects.values()] for model in apps.get_app_config("tournaments").get_models()])


def test_anonymising_reaches_the_whole_site_and_changes_no_standings():
    day = Day()
    day.enter("Anne Roux", club="Pau")
    day.enter("Odile Marchay", category="Vermeil", **ODILE)
    edit(day, 2, NewPlayer("Odile Marchais", category="Vermeil", **ODILE))
    day.do(merging.merge, 2, day.enter("Odille Marchaix", phone="06 11 22"))
    day.do(entering.remove_entrant, day.enter("Odile Marchais", phone="06 33 44"))
    day.do(editing.edit_details, 2, note="Allergic to nuts")
    (game,) = day.open_round()
    day.do(submissions.send_result, game.id, Claim(sheet=read_sheet(WITH_A_VERB)))
    day.do(submissions.dispute_result, game.id, "Mme Marchay cheated")
    day.do(submissions.confirm_result, game.id)
    day.do(rulings.make_ruling, game.id, "strike", side="A", word="JOUERA", reason="Odile agreed")
    day.do(notices.announce, "Mme MARCHAIS to the desk")
    pairs = Day(slug="pairs", festival=day.fresh.festival)
    team(pairs, "Odile Marchais", "Luc Blanc")
    pairs.do(editing.edit_details, 1, team_name="Marchais et Blanc")
    copies.copy_festival(COMMAND, day.fresh.festival, "Next year", with_players=True)
    day.do(copies.rehearse)
    later = Day(slug="later")
    later.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(later.fresh, NewEntrant((NewPlayer("Odile Marchais"),)), "secret")
    clubs, totals = standings.club_standings(day.state), day.totals()

    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 2).pk)
    stored = everything_stored().lower()
    traces = ("odil", "marcha", "2210457", "'birth_year': 1950", "06 11", "06 33", "nuts")
    assert [trace for trace in traces if trace in stored] == []
    assert (Submission.objects.last().objection, Ruling.objects.get().reason) == ("Mme … cheated", "… agreed")
    assert (standings.club_standings(day.state), day.totals()) == (clubs, totals)
    assert (day.state.entrants[2].category, Application.objects.get().status) == ("Vermeil", "cancelled")
    assert pairs.state.entrants[1].name == "… et Blanc"


def test_anonymising_touches_no_namesake_place_or_user(desk):
    day = Day()
    day.enter("Marie Martin", club="Pau")
    day.enter("Marie Martin", club="Dax")
    user = User.objects.create_user("marie")
    Staff.objects.create(user=user, festival=day.fresh.festival, role=Role.REFEREE)
    desk.client.post(f"/desk/f/open/staff/{user.pk}/role/", {"role": Role.SCOREKEEPER})
    day.do(notices.announce, text := "Marie Martin (Dax), salle Saint-Martin")
    privacy.anonymise(COMMAND, day.fresh.festival, person(day).pk)
    assert (day.state.entrants[2].name, day.state.announcements[0].text) == ("Marie Martin", text)
    assert "marie now has the role" in desk.open("log").text


def test_a_slip_that_was_removed_raises_no_doubt(desk):
    day = Day()
    day.do(entering.remove_entrant, day.enter("Odile Marchait"))
    desk.press("enter_player", name="Odile Marchais")
    assert day.state.entrants[1].name == "Odile Marchais"


def test_contacts_do_not_reach_another_festivals_organiser_on_the_strength_of_a_name():
    theirs, day = last_year(), Day()
    Staff.objects.create(
        user=User.objects.create_user("guest"), festival=theirs.fresh.festival, role=Role.ORGANISER
    )
    day.enter("Odile Marchais", phone="06 99")
    assert (person(theirs).phone, person(day).phone) == ("", "06 99")


def test_a_bare_name_that_two_people_have_is_a_doubt(desk):
    last_year(club="Jarnac", email="odile@example.org").enter("Odile Marchais", club="Pau")
    Day()
    assert asked(desk.post("enter_player", name="Odile Marchais", contact="other@example.org"))


def test_anonymising_spares_a_partners_sign_up_and_reaches_a_copied_teams_name():
    day = Day()
    team(day, "Ursule Wagram", "Luc Blanc")
    day.do(editing.edit_details, 1, team_name="Les Wagram")
    ursule = person(day)
    team(day, "A", "B")
    day.play().do(editing.substitute, 1, ursule.pk, NewPlayer("Anne Roux"), 2)
    copies.copy_festival(COMMAND, day.fresh.festival, "Next year", with_players=True)
    day.do(copies.rehearse)
    (later := Day(slug="later")).do(entry_settings.change_entry_settings, sign_up="pairs")
    applications.sign_up(
        later.fresh, NewEntrant((NewPlayer("Ursule Wagram"), NewPlayer("Thérèse Zola"))), "secret"
    )
    privacy.anonymise(COMMAND, day.fresh.festival, ursule.pk)
    assert "Wagram" not in everything_stored()
    assert [entries.applicant(one).name for one in entries.open_applications(later.fresh)] == ["Thérèse Zola"]


def test_two_entrants_are_merged_but_not_their_people_while_another_tournament_has_both():
    known, day = last_year(club="Pau"), Day()
    known.enter("Odile Marchais", club="Dax")
    day.do(merging.merge, *(day.enter("Odile Marchais", club=club) for club in ("Pau", "Dax")))
    assert person(day) == person(known, 1) != person(known, 2)
    known.do(merging.merge, 1, 2)
    assert Person.objects.filter(merged_into=None).count() == 1


@pytest.mark.parametrize("is_anonymised", [False, True])
def test_someone_who_waits_is_still_known_once_merged_into_another(is_anonymised):
    kept, married, day = person(last_year()), Day(slug="spring"), Day(2)
    double = person(married, married.enter("Odile Lenoir"))
    day.do(entry_settings.change_entry_settings, capacity=2)
    waiting = day.do(applications.enter_or_queue, NewEntrant((NewPlayer(double.name, person_id=double.pk),)))
    directory.merge_people(COMMAND, day.fresh.festival, kept.pk, double.pk)
    if is_anonymised:
        privacy.anonymise(COMMAND, day.fresh.festival, kept.pk)
        assert "Lenoir" not in everything_stored()
    else:
        (entrant,) = day.do(applications.accept, [waiting.pk])
        assert person(day, entrant.number) == kept


def test_another_licence_counts_against_someone_under_any_of_their_spellings(desk):
    known, day = last_year(**ODILE), Day()
    desk.agree(desk.post("enter_player", name="Odile Marchai", club="Jarnac"))
    assert person(day) == person(known)
    everyone = KnownPeople(Person.objects.filter(merged_into=None))
    found = everyone.recognise(NewPlayer("Odile Marchai", "Jarnac", licence="1"))
    assert (found.is_sure, found.match.is_likely) == (False, False)
