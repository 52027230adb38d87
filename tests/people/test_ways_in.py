"""Slips in a licence, a year or a name, by the desk, the sign-up form, a list and the API."""

from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from tests.built_once import built_once
from tests.day import CASES, Day, command, exported
from tests.pages.desk import alerts, asked, words
from tests.tournament_file.laptops import add, another_laptop, opened, saved
from tournaments.errors import Refusal
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.identity.names import split_name
from tournaments.models import Member, Person
from tournaments.selectors.ranks import standings
from tournaments.services.consequences.asking import NeedsConsent, Press
from tournaments.services.entrants import applications, attendance, editing, entering, merging
from tournaments.services.people import directory, parting, privacy
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play
from tournaments.services.setup import entry_settings, staff, tournaments
from tournaments.services.writing import COMMAND, Actor, changing
from tournaments.transfer.imports import player_imports

pytestmark = pytest.mark.django_db
REPORTS = CASES / "reports"
ODILE = {"club": "Jarnac", "licence": "2210001", "email": "odile@example.org", "phone": "0611111111"}
LIST = """Nom;Prénom;Club;Licence;Né en;Email
Durand;Paul;Pau;2210457;1958;paul@example.org
Roux;Anne;Dax;1004411;1960;anne@example.org
Blanc;Luc;Pau;3300123;1971;luc@example.org"""


@pytest.fixture
def load(tmp_path, capsys):
    def load(text, *flags, slug="open"):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        call_command("import_players", slug, tmp_path / "list.csv", *flags)
        return "".join(capsys.readouterr())

    return load


def details(name):
    return (
        Person.objects.filter(name=name, merged_into=None).values("licence", "email", "phone", "club").get()
    )


@built_once
def last_year():
    day = Day(slug="last-year")
    day.enter("Odile MARCHAIS", **ODILE)
    return day


def signed_up(name, **given):
    day = Day()
    day.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(day.fresh, NewEntrant((NewPlayer(name, **given),)), "secret")
    return day


def accept(desk, day):
    return desk.post("accept_applicants", ticked=day.tournament.applications.get().pk)


def test_a_sign_up_with_a_relatives_licence_is_asked_about_and_renames_nobody(desk):
    known, day = last_year(), signed_up("Pierre Marchais", licence="2210001", email="pierre@example.org")
    page = accept(desk, day)
    assert (
        "may be Odile MARCHAIS (Jarnac): another given name, same licence, another e-mail" in asked(page)[0]
    )
    assert asked(page)[0].endswith("Pierre Marchais will be entered as someone else.")
    desk.agree(page)
    assert [one.state.entrants[1].name for one in (known, day)] == ["Odile MARCHAIS", "Pierre Marchais"]
    assert details("Odile MARCHAIS") == ODILE


@pytest.mark.parametrize(
    "answer", ["corrected in every tournament", "with the new contacts", "already known"]
)
def test_this_was_someone_else_gives_each_their_own_name_and_contacts_back(desk, answer):
    his = {"club": "Pau", "licence": "2210001", "email": "pierre@example.org", "phone": "0622222222"}
    known, day = last_year(), signed_up("Pierre Marchais", **his, birth_year=1950)
    desk.click(accept(desk, day), answer)
    odile = Person.objects.get(merged_into=None)
    assert known.state.entrants[1].name == ("Pierre Marchais" if "corrected" in answer else "Odile MARCHAIS")
    desk.click(desk.client.get(f"/desk/f/open/people/{odile.pk}/"), "This was someone else")
    assert [one.state.entrants[1].name for one in (known, day)] == ["Odile MARCHAIS", "Pierre Marchais"]
    assert (details("Odile MARCHAIS"), details("Pierre Marchais")["phone"]) == (ODILE, his["phone"])
    assert [one.birth_year for one in Person.objects.filter(merged_into=None).order_by("pk")] == [None, 1950]


def test_new_contacts_are_shown_beside_the_old_and_can_be_put_back(desk):
    last_year()
    page = accept(desk, signed_up("Odile Marchais", club="Jarnac", email="new@example.org"))
    assert "E-mail · odile@example.org → new@example.org" in asked(page)[0]
    desk.agree(page)
    assert details("Odile MARCHAIS")["email"] == "new@example.org"
    desk.click(desk.client.get(f"/desk/f/open/people/{Person.objects.get().pk}/"), "Put it back")
    assert details("Odile MARCHAIS") == ODILE


def renamed_by_a_sign_up(desk):
    last_year()
    day = signed_up("Pierre Marchais", licence="2210001", email="pierre@example.org")
    desk.click(accept(desk, day), "corrected in every tournament")
    return day, day.state.entrants[1].players[0].id


@pytest.mark.parametrize("how", ["removed", "substituted", "retyped", "with its tournament"])
def test_what_an_entry_replaced_can_be_put_back_once_the_entry_is_gone(desk, how):
    day, odile = renamed_by_a_sign_up(desk)
    if how == "removed":
        desk.press("remove_entrant", 1)
    elif how == "substituted":
        day.do(editing.substitute, 1, odile, NewPlayer("Luc Blanc"), 1)
    elif how == "retyped":
        day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("Luc Blanc"),)))
    else:
        day.do(tournaments.delete_tournament)
    desk.click(desk.client.get(f"/desk/f/last-year/people/{odile}/"), "Put it back")
    assert details("Odile MARCHAIS") == ODILE


def list_with_the_email(desk, email):
    rows = f"Nom;Prénom;Club;Licence;Email\nMarchais;Odile;Jarnac;2210001;{email}"
    desk.click(desk.click(desk.open("import_players"), "Preview", text=rows), "Import")
    assert details("Odile MARCHAIS")["email"] == email


def put_back(desk):
    odile = Person.objects.get(name="Odile MARCHAIS", merged_into=None)
    desk.click(desk.client.get(f"/desk/f/last-year/people/{odile.pk}/"), "Put it back")
    return details("Odile MARCHAIS")["email"]


@pytest.mark.parametrize("typed", [None, "typed@example.org"])
def test_putting_back_a_second_list_keeps_what_was_typed_since_the_first(desk, typed):
    known, _day = last_year(), Day()
    list_with_the_email(desk, "first@example.org")
    if typed:
        hers = NewPlayer("Odile MARCHAIS", **ODILE | {"email": typed})
        directory.edit_person(known.actor, known.fresh.festival, known.state.entrants[1].players[0].id, hers)
    list_with_the_email(desk, "second@example.org")
    assert put_back(desk) == (typed or ODILE["email"])


def test_two_entries_are_put_back_in_turn_though_the_first_is_gone(desk):
    odile, days = last_year().state.entrants[1].players[0].id, [Day(slug="one"), Day(slug="two")]
    for day in days:
        email = f"{day.tournament.slug}@example.org"
        day.enter("Odile Marchais", email=email, person_id=odile, takes=Takes.CONTACTS)
    days[0].do(entering.remove_entrant, 1)
    assert [put_back(desk), put_back(desk)] == ["one@example.org", ODILE["email"]]


def test_anonymising_erases_what_a_removed_entry_replaced(desk):
    day, odile = renamed_by_a_sign_up(desk)
    desk.press("remove_entrant", 1)
    day.enter("Luc Blanc")
    day.do(editing.edit_details, 1, note="Write to odile@example.org")
    privacy.anonymise(Actor(User.objects.get()), day.fresh.festival, odile)
    assert "odile" not in str([*Person.objects.values(), day.fresh.entrants.get().note]).lower()


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({}, "For a namesake, give the club."),
        ({"club": "Jarnac"}, "give each their own club, licence or birth year."),
        ({"club": "Pau", "licence": "2210001"}, "one has the other’s licence"),
    ],
)
def test_the_refusal_of_a_double_says_what_would_let_a_namesake_in(given, advice):
    day, twice = last_year(), NewPlayer("Odile Marchais", **given)
    luc = day.enter("Luc Blanc")
    with pytest.raises(Refusal, match=advice):
        day.do(applications.enter_or_queue, NewEntrant((NewPlayer("Anne Roux"), twice)))
    with pytest.raises(Refusal, match=advice):
        day.do(editing.edit_entrant, luc, NewEntrant((NewPlayer("Luc Blanc"), twice)))


def test_a_partner_who_may_be_playing_already_is_pointed_out(desk):
    day = Day()
    day.enter("Odile Marchais", club="Jarnac")
    luc = day.enter("Luc Blanc")
    actor = Actor(User.objects.get(), remarks=[])
    pair = NewEntrant((NewPlayer("Luc Blanc"), NewPlayer("Odile Marchay", "Jarnac")))
    editing.edit_entrant(actor, day.fresh, luc, pair)
    assert "Odile Marchay may already be in as “Odile Marchais”" in actor.remarks[0]


def with_anne_in_a_second_team():
    day = Day()
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Anne Roux"), NewPlayer("Luc Blanc"))))
    day.do(attendance.set_withdrawn, 1)
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Anne Roux"), NewPlayer("Eva Neuve"))))
    return day


def test_a_team_is_not_brought_back_while_its_player_is_in_another(desk):
    day = with_anne_in_a_second_team()
    assert "Anne Roux now plays for entrant number 2" in alerts(desk.post("bring_back", 1))[0]
    double = day.enter("Luc Blanche")
    with pytest.raises(Refusal, match="would be at two tables"):
        day.do(merging.merge, 1, double)
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Paul Roy"), 1)
    desk.press("bring_back", 1)
    assert not day.state.entrants[1].withdrawn


@pytest.mark.parametrize("how", ["withdrawn", "replaced", "forfeited"])
def test_nobody_stands_in_for_a_round_that_they_played_at_another_table(how):
    day = Day(4).play_by_hand((1, 2), (3, 4, 300, 200))
    first, _second, third, _fourth = (one.players[0].id for _n, one in sorted(day.state.entrants.items()))
    if how == "forfeited":
        day.forfeit(day.game_of(1), 1)
    else:
        day.score(day.game_of(1), 300, 200)
    if how == "replaced":
        day.do(editing.substitute, 1, first, NewPlayer("Eva Neuve"), 2)
    else:
        day.do(attendance.set_withdrawn, 1)
    if how != "forfeited":
        with pytest.raises(Refusal, match="A plays for entrant number 1 up to round 1"):
            day.do(editing.substitute, 3, third, NewPlayer("A"), 1)
    day.do(editing.substitute, 3, third, NewPlayer("A"), 1 if how == "forfeited" else 2)
    assert day.state.entrants[3].players[0].id == first


def test_a_list_brings_back_a_team_whose_player_a_later_row_frees(load):
    day = with_anne_in_a_second_team()
    load("Joueur 1;Joueur 2;Abandon\nAnne Roux;Luc Blanc;non\nAnne Roux;Eva Neuve;oui")
    assert [one.name for one in day.state.active] == ["Anne Roux & Luc Blanc"]


def test_keeping_the_known_details_is_remembered(desk):
    last_year()
    day = signed_up("Odile Marchais", club="Jarnac", email="work@example.org")
    desk.click(accept(desk, day), "already known")
    desk.press("remove_entrant", 1)
    desk.press("enter_player", name="Odile Marchais", club="Jarnac", contact="work@example.org")
    assert details("Odile MARCHAIS") == ODILE


@pytest.mark.parametrize("how", ["removed", "substituted", "retyped"])
def test_a_wrong_answer_is_forgotten_with_its_entry(desk, how):
    last_year()
    day = signed_up("Pierre Marchais", licence="2210001")
    desk.click(accept(desk, day), "already known")
    if how == "removed":
        desk.press("remove_entrant", 1)
    elif how == "substituted":
        day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Luc Blanc"), 1)
    else:
        day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("Luc Blanc"),)))
    number = day.enter("Pierre Marchais", licence="2210001")
    assert day.state.entrants[number].name == "Pierre Marchais"


@pytest.mark.parametrize("why", ["entered elsewhere", "merged", "merged in a file"])
def test_a_spelling_outlasts_one_entry_when_more_rests_on_it(why):
    day = last_year()
    odile = day.state.entrants[1].players[0].id
    if why == "entered elsewhere":
        Day(slug="spring").enter("Odile Veuve", person_id=odile, takes=Takes.NOTHING)
    else:
        day.do(merging.merge, 1, day.enter("Odile Veuve"))
    if why == "merged in a file":
        data = saved(day)
        day.do(tournaments.delete_tournament)
        Person.objects.all().delete()
        opened(data)
    (later := Day()).do(entering.remove_entrant, later.enter("Odile Veuve"))
    assert later.enter("Odile Veuve")
    assert later.state.entrants[1].name == "Odile MARCHAIS"


def test_what_was_replaced_in_a_double_can_be_put_back_after_the_merge(desk):
    odile, day = last_year().state.entrants[1].players[0].id, Day()
    kept = Day(slug="spring")
    kept.enter("Odile Veuve", phone="0633333333")
    news = {"email": "wrong@example.org", "phone": "0633333333"}
    day.enter("Odile MARCHAIS", **news, person_id=odile, takes=Takes.CONTACTS)
    day.do(entering.remove_entrant, 1)
    kept_id = kept.state.entrants[1].players[0].id
    directory.merge_people(kept.actor, kept.fresh.festival, kept_id, odile)
    desk.click(desk.client.get(f"/desk/f/spring/people/{kept_id}/"), "Put it back")
    assert details("Odile Veuve") == ODILE | {"phone": "0633333333"}


def test_a_partner_who_played_at_another_table_joins_from_the_next_round():
    day = Day(4).play_by_hand((1, 2, 300, 200), (3, 4, 300, 200))
    day.do(attendance.set_withdrawn, 1)
    day.do(editing.edit_entrant, 3, NewEntrant((NewPlayer("C"), NewPlayer("A"))))
    day.do(editing.edit_entrant, 4, NewEntrant((NewPlayer("D"), NewPlayer("Eva Neuve"))))
    for state in (day.state, opened(saved(day)).state):
        assert [state.entrants[3].in_round(number).name for number in (1, 2)] == ["C", "C & A"]
        assert state.entrants[4].in_round(1).name == "D & Eva Neuve"
    assert [*day.game_of(3, 1).names.values()] == ["C", "D & Eva Neuve"]


def test_a_file_that_enters_someone_who_signed_up_says_so_once():
    day = signed_up("Odile Marchais", club="Jarnac")
    data = saved(day)
    with another_laptop():
        (there := opened(data)).enter("Odile Marchais", club="Jarnac")
        first = saved(there)
        there.enter("Luc Blanc")
        second = saved(there)
    remark = "Odile Marchais may also be Odile Marchais, who has signed up or is waiting"
    assert remark in " ".join(add(first, dry_run=True).warnings)
    assert remark in " ".join(add(first).warnings)
    assert remark not in " ".join(add(second).warnings)


def test_a_command_makes_a_new_person_of_another_name_on_a_known_licence_and_says_so(load):
    Day(slug="last-year").enter("Marie MARTIN", licence="2210002", email="martin@example.org")
    Day()
    said = load("Nom;Prénom;Licence;Email\nDubois;Marie;2210002;dubois@example.org")
    assert (
        "Marie Dubois counts as a new person, but may be Marie MARTIN: another family name, same lic" in said
    )
    assert details("Marie MARTIN")["email"] == "martin@example.org"


def test_an_entrants_licence_under_another_name_is_refused_by_the_command(load):
    Day().enter("Marie MARTIN", licence="2210002")
    with pytest.raises(CommandError, match="Row 2 · Marie Dubois · May be Marie MARTIN"):
        load("Nom;Prénom;Licence\nDubois;Marie;2210002")


def test_the_api_keeps_a_known_persons_details_refuses_a_second_entry_and_says_which(organiser):
    festival = Day(festival=last_year().fresh.festival).fresh.festival
    token = staff.create_token(Actor(User.objects.get()), festival, "test")
    organiser.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def enter(name, **given):
        body = {"players": [{"name": name, **given}]}
        return organiser.post("/api/v1/tournaments/open/entrants/", body, content_type="application/json")

    odile = enter("Odile Marchais", club="Jarnac", email="new@example.org").json()
    assert "Not applied: E-mail · odile@example.org → new@example.org" in odile["remarks"][0]
    assert details("Odile MARCHAIS") == ODILE
    assert "remarks" not in enter("Luc Blanc", licence="3300123").json()
    assert "already in" in enter("BLANC Luc", licence="016 3300123").json()["detail"]
    assert "may already be in as “Luc Blanc”" in enter("Luc Blan").json()["remarks"][0]


def test_the_api_says_that_it_does_not_see_the_people_of_the_clubs_other_festivals(organiser):
    last_year()
    token = staff.create_token(Actor(User.objects.get()), Day().fresh.festival, "test")

    def remarks(name):
        body, headers = {"players": [{"name": name}]}, {"Authorization": f"Bearer {token}"}
        address = "/api/v1/tournaments/open/entrants/"
        return organiser.post(address, body, "application/json", headers=headers).json()["remarks"]

    # A regular and a stranger get the same words, so the token learns nothing of the other festival.
    (said,) = remarks("Odile Marchais")
    assert "Odile Marchais" in said
    assert remarks("Zoé Petit") == [said.replace("Odile Marchais", "Zoé Petit")]


@pytest.mark.parametrize(
    ("old", "new", "field", "now"),
    [
        ("2210457", "2210475", "licence", "2210475"),
        ("1958", "1985", "birth_year", 1985),
        ("Paul", "Pol", "given_name", "Pol"),
        ("paul@", "p.durand@", "email", "p.durand@example.org"),
    ],
)
@pytest.mark.parametrize("columns", [6, 5, 4])
def test_a_corrected_list_corrects_one_slip_whatever_else_it_gives(load, old, new, field, now, columns):
    def cut(text):
        return "\n".join(";".join(line.split(";")[:columns]) for line in text.splitlines())

    Day()
    load(cut(LIST))
    load(cut(LIST.replace(old, new)))
    assert len(exported("open", "players")) == Person.objects.count() == 3
    assert (getattr(Person.objects.get(surname="Durand"), field) == now) == (old in cut(LIST))


def test_a_command_leaves_someone_whom_other_tournaments_know_as_they_are_until_told(load):
    Day(slug="last-year"), Day()
    for slug in ("last-year", "open"):
        load(LIST, slug=slug)
    said = load(text := LIST.replace("Durand", "Durant"))
    assert "Not applied, since this person is known elsewhere: Name · Paul Durand → Paul Durant" in said
    assert exported("last-year", "players")[0]["name"] == "Paul Durand"
    load(text, "--accept-consequences")
    assert exported("last-year", "players")[0]["name"] == "Paul Durant"


def test_a_list_corrected_to_a_known_name_gives_the_entry_to_that_person(load):
    Day(slug="last-year").enter("Paul Durand", club="Pau")
    Day()
    load(text := "Nom;Club\nPaul Durant;Pau\nAnne Roux;Dax")
    load(text.replace("Durant", "Durand"))
    assert Person.objects.get(name="Paul Durand", merged_into=None).memberships.count() == 2
    assert len(exported("open", "players")) == 2


def test_a_regular_is_no_correction_of_another_who_is_missing_from_the_list(load):
    Day(slug="last-year"), Day()
    load("Nom;Club\nJean Dupond;Pau\nJean Dupont;Pau\nAnne Roux;Dax\nLuc Blanc;Dax", slug="last-year")
    load(text := "Nom;Club\nJean Dupond;Pau\nAnne Roux;Dax\nLuc Blanc;Dax")
    assert "may be" not in load(text.replace("Dupond", "Dupont"))
    assert Person.objects.count() == len(exported("open", "players")) == 4


@pytest.mark.parametrize("has_both_rows", [True, False])
def test_the_same_list_again_brings_back_no_spelling_that_was_merged(load, has_both_rows):
    day = Day()
    day.enter("Paul Durand", club="Pau")
    load(text := "Nom;Club\nPol Durand;Pau" + "\nPaul Durand;Pau" * has_both_rows)
    day.do(merging.merge, 1, 2)
    load(text)
    assert [row["name"] for row in exported("open", "players")] == ["Paul Durand"]


def test_a_licence_without_its_prefix_and_a_club_without_its_small_word_split_nobody():
    for number in (1, 2):
        command("create", f"event-{number}", "--season", "year")
        command("import_players", f"event-{number}", REPORTS / f"season-lists-{number}.csv")
        command("import_results", f"event-{number}", REPORTS / "one-round.csv")
    table = [line.split(",") for line in command("export_season", "year", "standings").splitlines()[1:]]
    assert [(row[1].split()[-1], row[2]) for row in table] == [
        *(("Tessandier", "8"), ("Vernier", "6"), ("Pelloux", "4"), ("Chabrol", "2"))
    ]


def test_one_club_written_two_ways_is_one_club():
    day = Day(planned_rounds=1)
    for name, club in (("Anne", "St-Jean-d’Angély"), ("Paul", "Saint Jean d'Angely")):
        day.enter(name, club=club)
    assert [len(club.entrants) for club in standings.club_standings(day.play().state)] == [2]


def test_someone_in_two_teams_of_a_list_is_refused_and_a_reversed_pair_is_one(desk):
    Day()
    told = "Odile Vernier would play twice: in “Odile Vernier & Maud Rivoalen”, and in “Odile Vernier & Gé"
    with pytest.raises(CommandError, match=told):
        command("import_players", "open", REPORTS / "pairs-twice.csv")
    preview = desk.post("preview_players", text=(REPORTS / "pairs-twice.csv").read_text(encoding="utf-8"))
    assert told in words(preview.text)
    desk.click(desk.click(preview, "Read again", choice="3 out"), "Import")
    assert [one.name for one in Day.of(desk.open("players").context["tournament"]).state.active] == [
        *("Inès Chabrol & Loïc Tessandier", "Odile Vernier & Gérard Pelloux")
    ]


def test_the_desk_asks_before_entering_someone_a_second_time(desk):
    Day().enter("Odile Vernier", club="Jarnac")
    for route, typed in (("enter_player", {}), ("enter_team", {"name1": "Maud Rivoalen"})):
        assert "Odile Vernier is already in" in asked(desk.post(route, name="Odile Vernier", **typed))[0]


def test_free_play_asks_about_a_slip_once(desk):
    day = Day(format="free-play")
    day.record("Odile Marchais", "Luc Blanc", 200, 100)
    press = Actor(User.objects.get(), press=Press())
    sides = NewPlayer("Odile Marchai"), NewPlayer("Luc Blanc")
    with pytest.raises(NeedsConsent) as question:
        free_play.add_game(press, day.fresh, *sides, Claim.totals(150, 100))
    agreed = Press(frozenset(one.key for one in question.value.consequences))
    free_play.add_game(replace(press, press=agreed), day.fresh, *sides, Claim.totals(150, 100))
    assert day.record("Odile Marchai", "Luc Blanc", 120, 100).first.number == 1
    assert len(day.state.entrants) == 2


def test_someone_typed_at_the_desk_is_their_own_sign_up(desk):
    day = signed_up("Odile Marchais", club="Jarnac", phone="0611111111")
    page = desk.post("enter_player", name="MARCHAIS Odile")
    assert "who has signed up or is waiting: same name" in asked(page)[0]
    desk.agree(page)
    assert (Person.objects.get().phone, day.tournament.applications.get().status) == ("0611111111", "entered")


def test_someone_who_waits_is_not_queued_twice_and_gets_the_place_that_is_theirs():
    day = Day(2)
    day.do(entry_settings.change_entry_settings, capacity=2)
    anne, luc = (NewEntrant((NewPlayer(name),)) for name in ("Anne Roux", "Luc Blanc"))
    assert len({day.do(applications.enter_or_queue, one).pk for one in (anne, luc, anne, luc)}) == 2
    day.do(entry_settings.change_entry_settings, capacity=3)
    for one in (luc, anne):
        day.do(applications.enter_or_queue, one)
    assert (day.state.entrants[3].name, day.tournament.applications.count()) == ("Anne Roux", 1)


def test_anonymising_erases_what_an_entry_had_replaced(desk):
    last_year()
    desk.agree(accept(desk, day := signed_up("Odile Marchais", club="Jarnac", email="new@example.org")))
    day.do(lambda actor, one: privacy.anonymise(actor, one.festival, Person.objects.get().pk))
    assert "example.org" not in str([*Member.objects.values(), *Person.objects.values()])


def test_a_twin_who_enters_later_leaves_her_sister_her_name_and_her_place(load):
    day = Day()
    for given in ("Maëlle", "Gaëlle"):
        said = load(f"Prénom;Nom;Né en;Email\n{given};Roux;2012;roux@example.org")
    assert [day.state.entrants[number].name for number in (1, 2)] == ["Maëlle Roux", "Gaëlle Roux"]
    assert "Maëlle Roux" in said


@pytest.mark.parametrize(("slip", "name"), [("Odlie", "Odile"), ("Gérad", "Gérard"), ("Moniqe", "Monique")])
def test_a_corrected_list_mends_a_mistyped_given_name_unasked(load, slip, name):
    Day()
    for given in (slip, name):
        load(f"{LIST}\nPetit;{given};Pau;;;petit@example.org")
    assert [one.name for one in Person.objects.filter(surname="Petit")] == [f"{name} Petit"]


def test_a_twin_in_her_sisters_row_is_asked_about_and_renames_nobody(load, desk):
    text = f"{LIST}\nPetit;Maëlle;Pau;;2012;petit@example.org"
    Day(festival=Day(slug="last-year").fresh.festival)
    load(text, slug="last-year")
    load(text)
    page = desk.post("preview_players", text=text.replace("Maëlle", "Gaëlle"))
    assert "May be Maëlle Petit (Pau, 2012), or someone else" in words(page.text)
    desk.click(desk.click(page, "Read again", choice="3 new"), "Import", choice="3 new")
    assert {one.name for one in Person.objects.filter(surname="Petit")} == {"Maëlle Petit", "Gaëlle Petit"}


@pytest.mark.parametrize("phone", ["", "0622222222"])
def test_the_desk_does_not_say_that_details_stay_when_the_entry_changes_them(desk, phone):
    known = Day(slug="last-year")
    known.enter("Michel Durand", club="Royan")
    Day(festival=known.fresh.festival)
    page = desk.post("enter_player", name="Michel Durand", club="Saintes", contact=phone)
    (question,) = asked(page)
    desk.agree(page)
    assert details("Michel Durand").items() >= {"club": "Saintes", "phone": phone}.items()
    assert ("stay as they are" in question, "will be added" in question) == (False, bool(phone))


def test_partners_who_look_alike_are_not_called_doubles_of_their_own_team(load):
    Day()
    assert "Roux" not in load("Joueur 1;Joueur 2;Club\nMichel Roux;Michèle Roux;Dax")


@pytest.mark.parametrize("is_put_back", [False, True])
@pytest.mark.parametrize("way", ["list", "desk"])
def test_what_an_entry_was_given_later_leaves_with_it_when_it_was_someone_else(load, way, is_put_back):
    known = Day(slug="last-year")
    known.enter("Jean Roux", club="Dax", licence="2210457")
    day = Day(festival=known.fresh.festival)
    day.enter("Jean Roux", phone="0611111111")
    his = {"club": "Pau", "birth_year": 1990, "email": "son@example.org", "phone": "0622222222"}
    if way == "list":
        row = "Jean Roux;2210457;" + ";".join(map(str, his.values()))
        load(f"Nom;Licence;Club;Né en;Email;Téléphone\n{row}", "--accept-consequences")
    else:
        day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("Jean Roux", licence="2210457", **his),)))
    member = Member.objects.get(entrant__tournament=day.tournament)
    entry = day.actor, day.fresh.festival, member.person_id, member.pk
    if is_put_back:
        parting.undo_entry(*entry)
        his["phone"] = "0611111111"
    parting.part_person(*entry)
    father = {"club": "Dax", "birth_year": None, "email": "", "phone": ""}
    assert list(Person.objects.order_by("pk").values(*his)) == [father, his]


def odile_taken_for(name, takes):
    """Enter someone else with Odile's licence, by the answer that it is she."""
    odile = Member.objects.earliest("pk").person_id
    day = Day(festival=Member.objects.earliest("pk").entrant.tournament.festival)
    day.enter(name, club="Dax", licence="2210001", email="other@example.org", person_id=odile, takes=takes)
    return day


def people_by_entry():
    return list(Member.objects.order_by("pk").values_list("person__name", "person__email", "person__phone"))


@pytest.mark.parametrize("pressed", [0, 1])
@pytest.mark.parametrize("name", ["Pierre Marchais", "Odile MARCHAIS"])
def test_each_has_their_own_details_again_whichever_entry_is_called_someone_else(name, pressed):
    last_year()
    day = odile_taken_for(name, Takes.EVERYTHING)
    member = Member.objects.order_by("pk")[pressed]
    shown = parting.part_person(day.actor, day.fresh.festival, member.person_id, member.pk)
    hers = "Odile MARCHAIS", ODILE["email"], ODILE["phone"]
    assert people_by_entry() == [hers, (name, "other@example.org", "")]
    assert list(shown.memberships.all()) == [member]


@pytest.mark.parametrize("pressed", [0, 1, 2])
def test_entries_made_before_and_after_a_wrong_renaming_each_keep_their_name(pressed):
    festival = last_year().fresh.festival
    Day(slug="spring", festival=festival).enter("Odile MARCHAIS")
    day = odile_taken_for("Pierre Marchais", Takes.EVERYTHING)
    Day(slug="autumn", festival=festival).enter("Pierre Marchais")
    member = Member.objects.order_by("pk")[pressed]
    assert member.person.memberships.count() == 4
    parting.part_person(day.actor, festival, member.person_id, member.pk)
    hers = "Odile MARCHAIS", ODILE["email"], ODILE["phone"]
    his = "Pierre Marchais", "other@example.org", ""
    assert people_by_entry() == [hers, hers, his, his]


@pytest.mark.parametrize("takes", [Takes.CONTACTS, Takes.NOTHING])
def test_the_first_of_several_entries_leaves_with_its_own_contacts(takes):
    festival = last_year().fresh.festival
    day = odile_taken_for("Odile MARCHAIS", takes)
    Day(slug="autumn", festival=festival).enter("Odile MARCHAIS")
    first = Member.objects.earliest("pk")
    parting.part_person(day.actor, festival, first.person_id, first.pk)
    for member in Member.objects.all():
        parting.undo_entry(day.actor, festival, member.person_id, member.pk)
    namesake = "Odile MARCHAIS", "other@example.org", ""
    assert people_by_entry() == [("Odile MARCHAIS", ODILE["email"], ODILE["phone"]), namesake, namesake]


def test_parting_the_first_entry_gives_the_rest_no_contact_that_came_with_another_name():
    festival = last_year().fresh.festival
    day = odile_taken_for("Pierre Marchais", Takes.NOTHING)
    Day(slug="autumn", festival=festival).enter("Odile MARCHAIS")
    first = Member.objects.earliest("pk")
    parting.part_person(day.actor, festival, first.person_id, first.pk)
    assert [email for _name, email, _phone in people_by_entry()] == [ODILE["email"], "", ""]


@pytest.mark.parametrize("pressed", [0, 1, 2])
def test_an_entry_made_before_a_list_renamed_an_older_one_keeps_its_name(pressed):
    festival = last_year().fresh.festival
    (day := Day(festival=festival)).enter("Odile MARCHAIS")
    Day(slug="autumn", festival=festival).enter("Odile MARCHAIS")
    row = NewEntrant((NewPlayer("Pierre Marchais", licence="2210001", email="his@example.org"),), number=1)
    day.do(player_imports.import_players, [row], {0: "entrant:1"}, is_previewed=True)
    assert {name for name, *_contacts in people_by_entry()} == {"Pierre Marchais"}
    member = Member.objects.order_by("pk")[pressed]
    parting.part_person(day.actor, festival, member.person_id, member.pk)
    hers = "Odile MARCHAIS", ODILE["email"], ODILE["phone"]
    assert people_by_entry() == [hers, ("Pierre Marchais", "his@example.org", ""), hers]


def odile_with_no_contacts():
    (known := Day(slug="last-year")).enter("Odile MARCHAIS", club="Jarnac", licence="2210001")
    return known.fresh.festival


def test_the_answer_that_changes_nothing_fills_no_blank_then_or_later(load):
    festival, before = odile_with_no_contacts(), details("Odile MARCHAIS")
    odile_taken_for("Pierre Marchais", Takes.NOTHING)
    assert details("Odile MARCHAIS") == before
    rows = "Nom;Club;Licence;Email\nPierre Marchais;Dax;2210001;other@example.org"
    assert "answered before" in load(rows)
    Day(slug="autumn", festival=festival)
    assert "answered before" in load(rows, slug="autumn")
    assert details("Odile MARCHAIS")["email"] == ""


def test_a_question_shows_the_missing_details_and_proposes_to_add_them(desk):
    odile_with_no_contacts()
    day = signed_up("Odile MARCHAIS", club="Jarnac", licence="2210010", email="new@example.org")
    page = accept(desk, day)
    assert "new@example.org" in page.text
    assert "missing details will be added" in page.text
    desk.agree(page)
    assert details("Odile MARCHAIS")["email"] == "new@example.org"


def test_removing_an_entry_of_another_name_takes_back_the_contacts_that_it_filled():
    odile_with_no_contacts()
    day = odile_taken_for("Pierre Marchais", Takes.CONTACTS)
    assert details("Odile MARCHAIS")["email"] == "other@example.org"
    day.do(entering.remove_entrant, 1)
    assert details("Odile MARCHAIS")["email"] == ""


def test_a_corrected_row_is_not_counted_as_already_entered(load):
    Day()
    load(LIST)
    assert "Already entered: 2. Corrected: 1." in load(LIST.replace("Dax", "Royan"))


@pytest.mark.parametrize("word", ["aucune", "NL", "en cours", "000"])
def test_a_word_typed_for_a_licence_joins_nobody_and_gives_way_to_a_number(load, word):
    known = Day(slug="last-year")
    known.enter("Pierre Martin", licence=word)
    day = Day(festival=known.fresh.festival)
    day.enter("Pierre Marin", licence=word)
    load("Nom;Licence\nPierre Martin;2210457\nPierre Marin;3310111")
    assert list(Person.objects.order_by("pk").values_list("name", "licence")) == [
        ("Pierre Martin", "2210457"),
        ("Pierre Marin", "3310111"),
    ]


def test_a_federations_grid_gives_its_ratings_without_their_letters():
    day = Day()
    command("import_players", "open", REPORTS / "grille-americaine.tsv")
    members = Member.objects.filter(entrant__tournament=day.tournament)
    assert sorted(members.values_list("rating", flat=True)) == [1199, 1505, 1760, 1820]


def test_retyping_an_entrant_as_someone_who_waits_points_them_out(desk):
    day = Day()
    day.enter("Luc Fabre")
    with changing(COMMAND, tournament := day.fresh) as change:
        applications.queue(change, tournament, [NewEntrant((NewPlayer("Rose Petit"),))])
    page = desk.post("edit_entrant", 1, given_name="Rose", surname="Petit")
    assert "may also be Rose Petit, who has signed up or is waiting" in page.text


@pytest.mark.parametrize("way", ["form", "list", "list again", "file"])
@pytest.mark.parametrize(
    ("known", "given", "expected"),
    [
        ("ODILE VERNIER", "Vernier Odile", "ODILE VERNIER"),
        ("Gerard Fabre", "Fabre Gérard", "Gerard Fabre"),
        ("MARIE-ANNE ROY", "Anne Marie Roy", "MARIE-ANNE ROY"),
        ("Gerard Fabre", "gérard fabre", "Gerard Fabre"),
        ("GERARD FABRE", "Gérard Fabre", "Gérard Fabre"),
    ],
)
def test_a_name_takes_accents_and_case_unasked_but_never_another_order(
    desk, load, way, known, given, expected
):
    with another_laptop():
        (away := Day(slug="away")).enter(given)
        data = saved(away)
    Day(slug="last-year").enter(known)
    if way == "form":
        accept(desk, signed_up(given))
    elif way == "file":
        add(data)
    else:
        day = Day()
        if way == "list again":
            day.enter(known)
        load(f"Joueur\n{given}")
    assert [one.parts for one in Person.objects.filter(merged_into=None)] == [split_name(expected)]


def test_a_first_list_says_that_it_gives_no_regular_the_licence_of_someone_else(load):
    known = last_year()
    known.enter("Lise Fabre", club="Jarnac")
    Day(festival=known.fresh.festival)
    said = load("Nom;Prénom;Club;Licence\nMarchais;Odile;Jarnac;2210001\nFabre;Lise;Jarnac;2210001")
    assert "Lise Fabre — New — Not applied, since it is the licence of Odile MARCHAIS" in said
